#include "core/backends/spirv/binary.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp11>

namespace core::spirv {
namespace {

bool is_swapped(std::span<const std::uint32_t> module) {
  return !module.empty() && module[0] == std::byteswap(spv::MagicNumber);
}

}  // namespace

Result<std::vector<std::uint32_t>> words_of_file(std::string_view bytes) {
  if (bytes.empty() || bytes.size() % 4 != 0)
    return fail("invalid SPIR-V: {} bytes are not a module of 4-byte words", bytes.size());
  std::vector<std::uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return in_native_order(words);
}

std::vector<std::uint32_t> in_native_order(std::span<const std::uint32_t> module) {
  std::vector<std::uint32_t> words{module.begin(), module.end()};
  if (is_swapped(module)) std::ranges::transform(words, words.begin(), std::byteswap<std::uint32_t>);
  return words;
}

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

Result<void> for_each_instruction(std::span<const std::uint32_t> module, const InstructionVisitor& visit) {
  if (is_swapped(module)) return fail("the SPIR-V is not in this machine's byte order");
  struct Progress {
    const InstructionVisitor* visit;
    std::span<const std::uint32_t> rest;
  } progress{&visit, module.subspan(std::min(header_words, module.size()))};

  const spv_parsed_instruction_fn_t on_instruction = [](void* data, const spv_parsed_instruction_t* parsed) {
    auto& [visitor, rest] = *static_cast<Progress*>(data);
    (*visitor)(*parsed, rest.first(parsed->num_words));
    rest = rest.subspan(parsed->num_words);
    return SPV_SUCCESS;
  };
  const spvtools::Context context{SPV_ENV_UNIVERSAL_1_6};
  spv_diagnostic diagnostic = nullptr;
  if (spvBinaryParse(context.CContext(), &progress, module.data(), module.size(), nullptr, on_instruction,
                     &diagnostic) == SPV_SUCCESS)
    return {};
  auto error = fail("invalid SPIR-V: {}", diagnostic != nullptr ? diagnostic->error : "it cannot be parsed");
  spvDiagnosticDestroy(diagnostic);
  return error;
}

}  // namespace core::spirv
