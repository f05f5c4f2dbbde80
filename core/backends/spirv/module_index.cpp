#include "core/backends/spirv/module_index.hpp"

#include "core/backends/spirv/binary.hpp"

namespace core::spirv {

struct IndexBuilder {
  ModuleIndex index;
  bool in_functions = false;

  /// The parser has checked that each instruction has the operands that its opcode needs.
  void add(const spv_parsed_instruction_t& parsed, std::span<const std::uint32_t> words) {
    const auto opcode = static_cast<spv::Op>(parsed.opcode);
    in_functions |= opcode == spv::Op::OpFunction;
    if (in_functions) {
      for (const spv_parsed_operand_t& operand : std::span{parsed.operands, parsed.num_operands}) {
        const Id id = words[operand.offset];
        if (operand.type == SPV_OPERAND_TYPE_ID && index.positions_.contains(id)) index.used_.insert(id);
      }
    } else if (opcode == spv::Op::OpName) {
      index.names_[{words[1]}] = literal_string(words.subspan(2));
    } else if (opcode == spv::Op::OpMemberName) {
      index.names_[{words[1], words[2]}] = literal_string(words.subspan(3));
    } else if (opcode == spv::Op::OpDecorate) {
      decorate({words[1]}, words.subspan(2));
    } else if (opcode == spv::Op::OpMemberDecorate) {
      decorate({words[1], words[2]}, words.subspan(3));
    } else if (opcode == spv::Op::OpGroupDecorate) {
      for (const Id target : words.subspan(2)) copy_decorations(words[1], {target});
    } else if (opcode == spv::Op::OpGroupMemberDecorate) {
      for (std::size_t at = 2; at + 1 < words.size(); at += 2)
        copy_decorations(words[1], {words[at], words[at + 1]});
    } else if (parsed.result_id != 0) {
      index.positions_[parsed.result_id] = index.globals_.size();
      index.globals_.push_back(
          {opcode, parsed.type_id, parsed.result_id, words.subspan(parsed.type_id != 0 ? 3 : 2)});
    }
  }

  void decorate(Decorated target, std::span<const std::uint32_t> words) {
    index.decorations_[{target, static_cast<spv::Decoration>(words[0])}] = words.size() > 1 ? words[1] : 0;
  }

  void copy_decorations(Id group, Decorated target) {
    auto& all = index.decorations_;
    for (auto each = all.lower_bound({{group}, {}}); each != all.end() && each->first.first.id == group; ++each)
      all[{target, each->first.second}] = each->second;
  }
};

Result<ModuleIndex> ModuleIndex::parse(std::span<const std::uint32_t> words) {
  IndexBuilder builder;
  return for_each_instruction(words, [&](const auto& parsed, auto own) { builder.add(parsed, own); })
      .transform([&] {
        builder.index.generator_ = words[2] >> 16U;
        return std::move(builder.index);
      });
}

Instruction ModuleIndex::definition(Id id) const {
  const auto found = positions_.find(id);
  return found == positions_.end() ? Instruction{} : globals_[found->second];
}

std::string ModuleIndex::name(Decorated target) const {
  const auto found = names_.find(target);
  return found == names_.end() ? "" : found->second;
}

std::optional<std::uint32_t> ModuleIndex::decoration(Decorated target, spv::Decoration kind) const {
  const auto found = decorations_.find({target, kind});
  return found == decorations_.end() ? std::nullopt : std::optional{found->second};
}

std::optional<std::uint64_t> ModuleIndex::literal(Id id) const {
  const Instruction constant = definition(id);
  if (constant.opcode != spv::Op::OpConstant && constant.opcode != spv::Op::OpSpecConstant) return std::nullopt;
  const std::uint64_t high = constant.operands.size() > 1 ? constant.operands[1] : 0;
  return high << 32U | constant.operands[0];
}

bool ModuleIndex::is_block(Id id) const {
  return decoration({id}, spv::Decoration::Block) || decoration({id}, spv::Decoration::BufferBlock);
}

bool ModuleIndex::is_laid_out(const Instruction& type) const {
  if (is_array(type)) return decoration({type.id}, spv::Decoration::ArrayStride).has_value();
  if (type.opcode != spv::Op::OpTypeStruct) return false;
  for (std::uint32_t member = 0; member < type.operands.size(); ++member) {
    if (!decoration({type.id, member}, spv::Decoration::Offset)) return false;
  }
  return !type.operands.empty();
}

}  // namespace core::spirv
