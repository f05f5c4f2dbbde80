#include "core/backends/spirv/optimiser.hpp"

#include <algorithm>
#include <ranges>
#include <spirv-tools/optimizer.hpp>
#include <utility>

#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/code.hpp"
#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

/// The optimiser's time grows faster than the code.
constexpr std::size_t most_inlined_operations = 20'000;

/// Takes from `budget` the operations of a function, with each call replaced by its callee's.
bool fits_inlined(const Code& code, Id function, std::size_t& budget, std::size_t depth) {
  const auto found = code.functions.find(function);
  if (found == code.functions.end() || found->second.size > budget || depth > limits::nesting) return false;
  budget -= found->second.size;
  for (const Block& block : found->second.blocks) {
    for (const Operation& operation : block.operations) {
      if (operation.opcode == spv::Op::OpFunctionCall &&
          !fits_inlined(code, operation.id_at(0), budget, depth + 1))
        return false;
    }
  }
  return true;
}

bool is_small_enough(const Code& code) {
  std::size_t budget = most_inlined_operations;
  return std::ranges::all_of(code.entries,
                             [&](const Entry& entry) { return fits_inlined(code, entry.function, budget, 0); });
}

/// Decorations that forbid folding them. DXIL has dot products as instructions, which keep all their operands.
std::vector<std::uint32_t> pins_for_dot_products(const Code& code) {
  constexpr std::uint32_t decorate = 3U << spv::WordCountShift | std::to_underlying(spv::Op::OpDecorate);
  std::vector<std::uint32_t> words;
  for (const Function& function : code.functions | std::views::values) {
    for (const Operation& operation :
         function.blocks | std::views::transform(&Block::operations) | std::views::join) {
      if (operation.opcode == spv::Op::OpDot)
        words.append_range(
            std::array{decorate, operation.id, std::to_underlying(spv::Decoration::NoContraction)});
    }
  }
  return words;
}

/// Many passes silently do nothing to a module with an extension that they do not know, or with variable
/// pointers. Lines only slow them down.
bool hinders_passes(spv::Op opcode, std::span<const std::uint32_t> instruction) {
  using enum spv::Op;
  if (opcode != OpCapability) return opcode == OpExtension || opcode == OpLine || opcode == OpNoLine;
  const auto capability = static_cast<spv::Capability>(instruction[1]);
  return capability == spv::Capability::VariablePointers ||
         capability == spv::Capability::VariablePointersStorageBuffer;
}

}  // namespace

std::optional<std::vector<std::uint32_t>> optimised(std::span<const std::uint32_t> module) {
  const Result<ModuleIndex> index = ModuleIndex::parse(module);
  const Result<Code> code = index.and_then([module](const auto& parsed) { return read_code(parsed, module); });
  if (!code || !is_small_enough(*code)) return std::nullopt;
  std::vector<std::uint32_t> pins = pins_for_dot_products(*code);
  std::vector<std::uint32_t> words{std::from_range, module.first(header_words)};
  const auto copy = [&](const spv_parsed_instruction_t& parsed, std::span<const std::uint32_t> whole) {
    const auto opcode = static_cast<spv::Op>(parsed.opcode);
    if (opcode == spv::Op::OpDecorate) words.append_range(std::exchange(pins, {}));
    if (!hinders_passes(opcode, whole)) words.append_range(whole);
  };
  if (!for_each_instruction(module, copy)) return std::nullopt;

  spvtools::Optimizer optimizer{SPV_ENV_UNIVERSAL_1_6};
  optimizer.SetMessageConsumer([](auto&&...) {});
  optimizer.RegisterPass(spvtools::CreateRemoveDontInlinePass()).RegisterPerformancePasses();
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<std::uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) return std::nullopt;
  return result;
}

}  // namespace core::spirv
