#include "core/spirv/module_index.hpp"

#include <spirv-tools/libspirv.hpp>

namespace core::spirv {
namespace {

/// Four characters to a word, lowest byte first.
std::string literal_string(std::span<const std::uint32_t> words) {
  std::string text;
  for (const std::uint32_t word : words) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      const auto character = static_cast<char>(word >> shift);
      if (character == '\0') return text;
      text += character;
    }
  }
  return text;
}

}  // namespace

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
    } else if (parsed.result_id != 0) {
      index.positions_[parsed.result_id] = index.globals_.size();
      index.globals_.push_back(
          {opcode, parsed.type_id, parsed.result_id, words.subspan(parsed.type_id != 0 ? 3 : 2)});
    }
  }

  void decorate(Decorated target, std::span<const std::uint32_t> words) {
    index.decorations_[{target, static_cast<spv::Decoration>(words[0])}] = words.size() > 1 ? words[1] : 0;
  }
};

Result<ModuleIndex> ModuleIndex::parse(std::span<const std::uint32_t> words) {
  constexpr std::size_t header_words = 5;
  struct Progress {
    IndexBuilder builder;
    std::span<const std::uint32_t> rest;
  } progress{.rest = words.subspan(std::min(header_words, words.size()))};

  const spv_parsed_instruction_fn_t on_instruction = [](void* data, const spv_parsed_instruction_t* parsed) {
    auto& [builder, rest] = *static_cast<Progress*>(data);
    builder.add(*parsed, rest.first(parsed->num_words));
    rest = rest.subspan(parsed->num_words);
    return SPV_SUCCESS;
  };
  const spvtools::Context context{SPV_ENV_UNIVERSAL_1_6};
  spv_diagnostic diagnostic = nullptr;
  if (spvBinaryParse(context.CContext(), &progress, words.data(), words.size(), nullptr, on_instruction,
                     &diagnostic) == SPV_SUCCESS) {
    progress.builder.index.generator_ = words[2] >> 16U;
    return std::move(progress.builder.index);
  }
  auto error = fail("invalid SPIR-V: {}", diagnostic != nullptr ? diagnostic->error : "it cannot be parsed");
  spvDiagnosticDestroy(diagnostic);
  return error;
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
