// A module as a list of instructions that can be changed and written out again.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "core/backends/spirv/module_index.hpp"

namespace core::spirv {

/// An instruction that owns its words.
struct Statement {
  spv::Op opcode = spv::Op::OpNop;
  Id type = 0;
  Id id = 0;
  std::vector<std::uint32_t> operands;    // after the type and the result
  std::vector<std::size_t> id_positions;  // which operands are ids; known only for what was parsed
};

using Statements = std::vector<Statement>;
/// From an id to that of its copy.
using Renaming = std::unordered_map<Id, Id>;

/// Whether it names or decorates its first operand.
bool is_annotation(const Statement& statement);
bool is_access_chain(const Statement& statement);

class EditableModule {
 public:
  /// `words` must be a valid module in this machine's byte order.
  static EditableModule parse(std::span<const std::uint32_t> words);
  [[nodiscard]] std::vector<std::uint32_t> words() const;

  Id new_id() { return header_[bound_word]++; }
  /// SPIR-V, "Universal Limits".
  [[nodiscard]] bool is_out_of_ids() const { return header_[bound_word] > 0x3F'FFFF; }
  [[nodiscard]] bool has_copy_logical() const { return header_[version_word] >= 0x1'0400; }
  /// Gives each copy the names and decorations of its original.
  void copy_annotations(const Renaming& copies);

  Statements globals;  // all that comes before the first function
  std::vector<Statements> functions;

 private:
  static constexpr std::size_t version_word = 1;
  static constexpr std::size_t bound_word = 3;
  std::array<std::uint32_t, 5> header_{};
};

}  // namespace core::spirv
