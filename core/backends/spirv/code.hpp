// The functions of a module as blocks of operations, without debug instructions.
#pragma once

#include "core/backends/spirv/module_index.hpp"
#include "core/backends/spirv/source_lines.hpp"

namespace core::spirv {

struct Operation : Instruction {
  std::vector<Id> ids;  // those of its operands that are ids
  Place place;
  std::uint32_t position = 0;  // among the instructions of the module

  /// 0 when there are fewer.
  [[nodiscard]] Id id_at(std::size_t index) const { return index < ids.size() ? ids[index] : 0; }
};

struct Block {
  Id label = 0;
  std::vector<Operation> operations;
};

struct Function {
  Id id = 0;
  std::vector<Id> parameters;
  std::vector<Block> blocks;
  std::unordered_map<Id, std::size_t> block_numbers;  // by label
  std::set<Id> callees;
  std::set<Id> globals;  // those that it names
  std::size_t size = 0;  // in operations
};

struct Entry {
  std::string name;
  spv::ExecutionModel model = spv::ExecutionModel::Vertex;
  Id function = 0;
};

struct Code {
  std::vector<Entry> entries;
  std::unordered_map<Id, Function> functions;
  std::unordered_map<Id, Id> types;  // of every result
  /// By function. A size that cannot be worked out is 0.
  std::unordered_map<Id, std::array<std::uint64_t, 3>> workgroup_sizes;
  /// A number for each input, private or local variable and each parameter. Those of globals are distinct, and
  /// so are those within one function.
  std::unordered_map<Id, std::uint32_t> cells;

  /// An OpNop when `value` has no type.
  [[nodiscard]] Instruction type_of(const ModuleIndex& module, Id value) const;
  /// The entry point's function and all that it calls, directly or not.
  [[nodiscard]] std::vector<const Function*> call_tree(const Entry& entry) const;
};

/// `words` is what `module` was parsed from, and the result points into it.
Result<Code> read_code(const ModuleIndex& module, std::span<const std::uint32_t> words);

}  // namespace core::spirv
