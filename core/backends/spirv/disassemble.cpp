#include <spirv-tools/libspirv.hpp>

#include "core/backends/spirv/assembly.hpp"
#include "core/backends/spirv/source_lines.hpp"

namespace core::spirv {
namespace {

using spv::Op;
using Words = std::vector<std::uint32_t>;

struct Kept {
  Words words;
  Id id = 0;
  Place place;
};

/// The instructions of a module without line markers and embedded source.
Result<std::vector<Kept>> instructions_to_show(const ModuleIndex& module,
                                               std::span<const std::uint32_t> words) {
  std::vector<Kept> kept;
  std::set<Id> source_texts;
  std::set<Id> still_used;
  SourceLines lines{module};
  const auto add = [&](const spv_parsed_instruction_t& parsed, std::span<const std::uint32_t> own) {
    const Place place = lines.advance(parsed);
    const auto opcode = static_cast<Op>(parsed.opcode);
    const DebugOp debug = debug_op_of(parsed);
    const bool has_text = debug == DebugOp::source_continued || (debug == DebugOp::source && own.size() > 6);
    if (has_text) source_texts.insert(own.back());
    if (is_line_marker(parsed) || opcode == Op::OpSourceContinued || debug == DebugOp::source_continued) return;
    if (has_text) own = own.first(6);
    if (opcode == Op::OpSource && own.size() > 4) own = own.first(4);
    for (const spv_parsed_operand_t& operand : std::span{parsed.operands, parsed.num_operands}) {
      if (operand.type == SPV_OPERAND_TYPE_ID && operand.offset < own.size())
        still_used.insert(own[operand.offset]);
    }
    kept.push_back({{own.begin(), own.end()}, parsed.result_id, place});
    kept.back().words[0] = static_cast<std::uint32_t>(own.size() << 16U) | parsed.opcode;
  };
  return for_each_instruction(words, add).transform([&] {
    std::erase_if(kept, [&](const Kept& each) {
      return source_texts.contains(each.id) && !still_used.contains(each.id);
    });
    return std::move(kept);
  });
}

/// An instruction is one line, unless it has a string with line breaks.
Disassembly with_places(std::string_view text, const ModuleIndex& module, std::span<const Kept> instructions) {
  Disassembly result;
  bool is_quoted = false;
  bool is_escaped = false;
  std::string line;
  for (const char character : text) {
    if (character == '"' && !is_escaped) is_quoted = !is_quoted;
    is_escaped = character == '\\' && !is_escaped;
    if (character != '\n') {
      line += character;
      continue;
    }
    const Place place = instructions.empty() ? Place{} : instructions.front().place;
    result.lines.push_back({std::exchange(line, {}), path_of(module, place), place.line});
    if (!is_quoted && !instructions.empty()) instructions = instructions.subspan(1);
  }
  return result;
}

}  // namespace

Result<Disassembly> disassemble(std::span<const std::uint32_t> module) {
  const Words words = in_native_order(module);
  const Result<ModuleIndex> index = ModuleIndex::parse(words);
  const auto instructions =
      index.and_then([&](const ModuleIndex& parsed) { return instructions_to_show(parsed, words); });
  if (!instructions) return std::unexpected(instructions.error());

  Words shown{words.begin(), words.begin() + header_words};
  for (const Kept& each : *instructions) shown.insert(shown.end(), each.words.begin(), each.words.end());
  constexpr std::uint32_t options = SPV_BINARY_TO_TEXT_OPTION_NO_HEADER |
                                    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_INDENT;
  std::string text;
  if (!spvtools::SpirvTools{SPV_ENV_UNIVERSAL_1_6}.Disassemble(shown, &text, options))
    return fail("invalid SPIR-V: it cannot be disassembled");
  return with_places(text, *index, *instructions);
}

}  // namespace core::spirv
