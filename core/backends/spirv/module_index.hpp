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

inline bool is_array(const Instruction& type) {
  return type.opcode == spv::Op::OpTypeArray || type.opcode == spv::Op::OpTypeRuntimeArray;
}

/// The types of a struct's members, or of an array's element. Other types have none.
inline std::span<const Id> parts_of(const Instruction& type) {
  if (is_array(type)) return type.operands.first(1);
  return type.opcode == spv::Op::OpTypeStruct ? type.operands : std::span<const Id>{};
}

inline bool is_physical_pointer(const Instruction& type) {
  return type.opcode == spv::Op::OpTypePointer &&
         static_cast<spv::StorageClass>(type.operands[0]) == spv::StorageClass::PhysicalStorageBuffer;
}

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
  /// `words` are in this machine's byte order.
  static Result<ModuleIndex> parse(std::span<const std::uint32_t> words);

  /// Types, constants and global variables, in order.
  [[nodiscard]] const std::vector<Instruction>& globals() const { return globals_; }
  /// An OpNop when `id` is not one of `globals()`.
  [[nodiscard]] Instruction definition(Id id) const;
  [[nodiscard]] std::string name(Decorated target) const;
  /// Its first operand, or 0 when it has none.
  [[nodiscard]] std::optional<std::uint32_t> decoration(Decorated target, spv::Decoration kind) const;
  /// Of a scalar OpConstant, or the default of an OpSpecConstant.
  [[nodiscard]] std::optional<std::uint64_t> literal(Id id) const;
  [[nodiscard]] bool is_used_by_a_function(Id id) const { return used_.contains(id); }
  /// glslang, also under shaderc, gives a struct exactly the name that it has in the source.
  [[nodiscard]] bool is_from_glslang() const { return generator_ == 8 || generator_ == 13; }
  [[nodiscard]] bool is_from_slang() const { return generator_ == 40; }
  [[nodiscard]] bool is_block(Id id) const;
  /// Whether it is a struct with offsets or an array with a stride, as those in buffers are.
  [[nodiscard]] bool is_laid_out(const Instruction& type) const;

 private:
  friend struct IndexBuilder;

  std::uint32_t generator_ = 0;  // the tool's number in Khronos's registry
  std::vector<Instruction> globals_;
  std::unordered_map<Id, std::size_t> positions_;
  std::map<Decorated, std::string> names_;
  std::map<std::pair<Decorated, spv::Decoration>, std::uint32_t> decorations_;
  std::set<Id> used_;
};

}  // namespace core::spirv
