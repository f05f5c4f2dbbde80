// The pipelines that one file of the host creates: for each shader in one, the layout that goes with it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/host/bindings/program.hpp"
#include "core/model/root_signature.hpp"

namespace core::flow {

struct SetBinding {
  std::uint32_t binding = 0;
  std::uint32_t type = 0;  // a VkDescriptorType
  std::uint32_t count = 0;
  std::uint32_t stages = 0;  // VkShaderStageFlags
  SourceRange range;
};

struct SetLayout {
  std::vector<SetBinding> bindings;
  SourceRange range;
};

struct PushRange {
  std::uint32_t stages = 0;
  std::optional<std::uint64_t> end;  // unknown for the size of one of the program's structs
  SourceRange range;
};

struct PipelineLayout {
  std::vector<SetLayout> sets;
  std::vector<PushRange> push_ranges;
  SourceRange range;
};

/// One shader in one pipeline.
struct Load {
  SourceRange file_name;
  std::vector<std::string> words;  // the other strings with it, of which one may name its entry point
  std::optional<Stage> stage;
  SourceRange call;
  bool is_d3d12 = false;
  // It has one of these three.
  std::shared_ptr<const PipelineLayout> layout;
  std::shared_ptr<const RootSignature> root_signature;
  std::string why_unread;
};

/// Its bit of VkShaderStageFlags.
std::uint32_t vulkan_flag_of(Stage stage);

/// Parses nothing of a file that bears on no layout. Fails if its code is too much to follow.
Result<std::vector<Load>> loads_in(Program& program, const HostFile& file);

}  // namespace core::flow
