#pragma once

#include <optional>
#include <string>

#include "core/layout/layout_engine.hpp"
#include "core/model/conventions.hpp"

namespace core {

/// A buffer's contents with the packing that they are laid out by.
struct BufferPlan {
  TypeRef contents;
  LayoutOptions options;
  std::string packing_origin;
};

/// The packing that DXC, or Slang where DXC cannot go, gives a buffer of this kind under the shader's
/// conventions.
BufferPlan default_plan(TypeRef contents, ResourceKind kind, const BuildKind& shader);

/// `plan` under the packing that the user asked for, if any.
BufferPlan with_choice(BufferPlan plan, const std::optional<PackingChoice>& choice, Language language);

/// If DXC would lay this plan out otherwise than glslang and Slang, a sentence that says which is followed.
std::string compilers_disagree_on(const BufferPlan& plan);

BufferLayout lay_out_buffer(const BufferPlan& plan);
/// The members of `buffer` with no number at all, for the reason `why`.
BufferLayout without_offsets(const BufferLayout& buffer, const std::string& why);
/// For a `root` that did not come straight from the engine.
BufferLayout describe_buffer(const BufferPlan& plan, LayoutRef root);

}  // namespace core
