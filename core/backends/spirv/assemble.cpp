#include <algorithm>
#include <spirv-tools/libspirv.hpp>

#include "core/backends/spirv/assembly.hpp"
#include "core/backends/spirv/assembly_text.hpp"
#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/resource_variables.hpp"
#include "core/backends/spirv/types.hpp"
#include "core/backends/spirv/validation.hpp"
#include "core/base/text.hpp"

namespace core::spirv {
namespace {

using spv::Op;
using Words = std::vector<std::uint32_t>;

std::expected<Words, AssemblyError> run_assembler(std::string_view text) {
  AssemblyError error{"the text does not assemble"};
  spvtools::SpirvTools tools{SPV_ENV_UNIVERSAL_1_6};
  tools.SetMessageConsumer([&](auto, auto, const spv_position_t& at, const char* message) {
    error = {message, {static_cast<std::uint32_t>(at.line + 1), static_cast<std::uint32_t>(at.column + 1)}};
  });
  Words words;
  if (tools.Assemble(std::string{text}, &words, SPV_TEXT_TO_BINARY_OPTION_PRESERVE_NUMERIC_IDS)) return words;
  return std::unexpected(error);
}

/// SPIR-V 2.4, "Logical Layout of a Module".
bool may_precede_names(Op opcode) {
  return std::ranges::contains(
      std::array{Op::OpCapability, Op::OpExtension, Op::OpExtInstImport, Op::OpMemoryModel,
                 Op::OpSamplerImageAddressingModeNV, Op::OpEntryPoint, Op::OpExecutionMode,
                 Op::OpExecutionModeId, Op::OpString, Op::OpSource, Op::OpSourceContinued,
                 Op::OpSourceExtension, Op::OpName, Op::OpMemberName},
      opcode);
}

struct Outline {
  std::vector<Id> results;  // in order
  std::set<Id> named;       // by an OpName, even an empty one
  std::size_t instructions = 0;
  std::size_t end_of_names = header_words;
};

Result<Outline> outline_of(const Words& words) {
  Outline outline;
  bool is_past_names = false;
  const auto add = [&](const spv_parsed_instruction_t& parsed, std::span<const std::uint32_t> own) {
    const auto opcode = static_cast<Op>(parsed.opcode);
    ++outline.instructions;
    if (parsed.result_id != 0) outline.results.push_back(parsed.result_id);
    if (opcode == Op::OpName) outline.named.insert(own[1]);
    is_past_names |= !may_precede_names(opcode);
    if (!is_past_names) outline.end_of_names += own.size();
  };
  return for_each_instruction(words, add).transform([&] { return std::move(outline); });
}

bool is_about_version(const Invalidity& invalidity) {
  return invalidity.reason.contains("SPIR-V version") || invalidity.reason.contains("SPIR-V 1.") ||
         invalidity.reason.contains("not listed as an interface");
}

/// Leaves `words` with the version that the answer is about.
std::optional<Invalidity> validate_in_best_version(Words& words, std::optional<std::uint32_t> stated) {
  // 1.4 and 1.6 are the versions that took something away.
  const Words minors = stated ? Words{*stated} : Words{6, 5, 3};
  std::optional<Invalidity> best;
  std::uint32_t best_version = 0;
  for (const std::uint32_t minor : minors) {
    words[1] = 0x1'0000U | minor << 8U;
    const auto verdict = validate_for_document(words);
    if (verdict) return std::nullopt;
    if (best && (!is_about_version(*best) || is_about_version(verdict.error()))) continue;
    best = verdict.error();
    best_version = words[1];
  }
  words[1] = best_version;
  return best;
}

/// The validator spells an id `12[%name]`, with a name of its own making.
std::string with_written_ids(std::string message, const std::vector<AssemblyId>& ids) {
  for (std::size_t open = message.find("[%"); open != std::string::npos; open = message.find("[%", open + 1)) {
    const std::size_t close = message.find(']', open);
    if (open == 0 || close == std::string::npos) break;
    const std::size_t start = message.find_last_not_of("0123456789", open - 1) + 1;
    const auto found =
        std::ranges::find(ids, parse_decimal(message.substr(start, open - start)), &AssemblyId::number);
    if (found == ids.end()) continue;
    message.replace(start, close + 1 - start, found->name);
    open = start;
  }
  return message;
}

void append_name(Words& words, Id id, std::string_view name) {
  constexpr std::size_t longest = 1024;
  name = name.substr(0, longest);
  const std::size_t size = 2 + name.size() / 4 + 1;
  const std::size_t start = words.size();
  words.resize(start + size);
  words[start] = static_cast<std::uint32_t>(size << 16U) | std::to_underlying(Op::OpName);
  words[start + 1] = id;
  for (std::size_t at = 0; at < name.size(); ++at)
    words[start + 2 + at / 4] |= std::uint32_t{static_cast<unsigned char>(name[at])} << (at % 4 * 8);
}

void name_as_written(Assembly& assembly, const Outline& outline) {
  Words added;
  if (const Result<ModuleIndex> module = ModuleIndex::parse(assembly.words)) {
    const ResourceVariables resources = resource_variables(*module);
    for (const AssemblyId& id : assembly.ids) {
      const bool is_shown =
          resources.contains(id.number) || module->definition(id.number).opcode == Op::OpTypeStruct;
      if (is_shown && !outline.named.contains(id.number)) append_name(added, id.number, id.name);
    }
  }
  assembly.words.insert(assembly.words.begin() + static_cast<std::ptrdiff_t>(outline.end_of_names),
                        added.begin(), added.end());
}

void link_to_reflection(Assembly& assembly) {
  const Result<ModuleIndex> module = ModuleIndex::parse(assembly.words);
  if (!module) return;
  const ResourceVariables resources = resource_variables(*module);
  for (AssemblyId& id : assembly.ids) {
    if (const auto found = resources.find(id.number); found != resources.end())
      id.resource = found->second.name;
    if (module->definition(id.number).opcode == Op::OpTypeStruct)
      id.struct_name = name_of_type(*module, id.number);
  }
}

}  // namespace

Assembly assemble(std::string_view text) {
  const AssemblyText scanned = scan_assembly(text);
  Assembly assembly{.ids = scanned.ids};
  std::expected<Words, AssemblyError> words = run_assembler(text);
  const Result<Outline> outline = words ? outline_of(*words) : fail("{}", words.error().message);
  if (!outline) {
    assembly.error = words ? scanned.bad_id.value_or(AssemblyError{outline.error().message}) : words.error();
    return assembly;
  }
  assembly.words = std::move(*words);

  // Raw words, written `!12`, can make instructions that the text does not show.
  const bool is_in_step =
      outline->results.size() == assembly.ids.size() && outline->instructions == scanned.instructions.size();
  for (std::size_t at = 0; is_in_step && at < assembly.ids.size(); ++at)
    assembly.ids[at].number = outline->results[at];

  if (const auto invalidity = validate_in_best_version(assembly.words, scanned.minor_version)) {
    AssemblyError error{with_written_ids(invalidity->reason, assembly.ids)};
    if (is_in_step && invalidity->instruction.value_or(outline->instructions) < outline->instructions)
      error.place = scanned.instructions[*invalidity->instruction];
    assembly.error = scanned.bad_id.value_or(error);
  }
  name_as_written(assembly, *outline);
  link_to_reflection(assembly);
  return assembly;
}

}  // namespace core::spirv
