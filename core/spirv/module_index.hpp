#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/result.hpp"

namespace core::spirv {

using Id = std::uint32_t;

struct Instruction {
  spv::Op opcode = spv::Op::OpNop;
  Id type = 0;
  Id id = 0;
  std::span<const std::uint32_t> operands;  // after the type and the result
};

/// An id, or one member of the struct with that id.
struct Decorated {
  static constexpr std::uint32_t whole = 0xFFFF'FFFF;
  Id id = 0;
  std::uint32_t member = whole;

  auto operator<=>(const Decorated&) const = default;
};

/// The definitions, names and decorations of a module. It points into the words that it was parsed from.
class ModuleIndex {
 public:
  static Result<ModuleIndex> parse(std::span<const std::uint32_t> words);

  /// Types, constants and global variables, in order.
  [[nodiscard]] const std::vector<Instruction>& globals() const { return globals_; }
  /// An OpNop when `id` is not one of `globals()`.
  [[nodiscard]] Instruction definition(Id id) const;
  [[nodiscard]] std::string name(Decorated target) const;
  /// Its first operand, or 0 when it has none.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Decorated target, spv::Decoration kind) const;
  [[nodiscard]] bool is_used_by_a_function(Id id) const { return used_.contains(id); }

 private:
  friend struct IndexBuilder;

  std::vector<Instruction> globals_;
  std::unordered_map<Id, std::size_t> positions_;
  std::map<Decorated, std::string> names_;
  std::map<std::pair<Decorated, spv::Decoration>, std::uint32_t> decorations_;
  std::set<Id> used_;
};

}  // namespace core::spirv
