// Compares shaders with their old versions, and keeps each change once, however many shaders, targets and
// variants have it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>

#include "core/diff/changes.hpp"
#include "core/model/facts.hpp"

namespace core {

class ChangeCollector {
 public:
  /// One variant of one file, on each of its targets. Neither is empty.
  void compare(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after);
  /// After every `compare`: the twins of the changed structs in a new version whose host has been read.
  void add_twins(const ShaderFacts& shader);

  void add_file(FileChange file) { files_.insert(std::move(file)); }
  void add_variant(const std::string& name, bool is_added, const Path& shader);
  void add_unknown(const Unknown& unknown, const Path& shader) { unknowns_[unknown].insert(shader); }

  [[nodiscard]] Changes changes() const;

 private:
  using Declaration = std::pair<FileLine, std::string>;  // where a name is

  void compare_builds(const ShaderFacts& before, const ShaderFacts& after);
  void add_structs(const Resource& before, const Resource& after, const ShaderFacts& shader);
  void add_slot(const Resource& resource, const ShaderFacts& owner, const ShaderFacts& shader, SlotMove move);
  StructChange* first_changed_in(const TypeLayout& layout, const Resource& buffer, const ShaderFacts& shader);

  std::map<Declaration, StructChange> structs_;
  std::map<Declaration, SlotChange> slots_;
  std::set<FileChange> files_;
  std::map<std::tuple<bool, std::string, std::optional<Target>>, PathSet> builds_;
  std::map<Unknown, PathSet> unknowns_;
};

}  // namespace core
