// The words of a module, before they mean anything.
#pragma once

#include <spirv-tools/libspirv.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace core::spirv {

inline constexpr std::size_t header_words = 5;

/// The contents of a `.spv` file, in this machine's byte order.
Result<std::vector<std::uint32_t>> words_of_file(std::string_view bytes);

/// A module may be stored in either byte order, which its magic number tells.
std::vector<std::uint32_t> in_native_order(std::span<const std::uint32_t> module);

/// Four characters to a word, lowest byte first.
std::string literal_string(std::span<const std::uint32_t> words);

/// Its second argument is the whole instruction, as a part of the module's own words.
using InstructionVisitor = std::function<void(const spv_parsed_instruction_t&, std::span<const std::uint32_t>)>;

/// Each instruction that is visited has the operands that its opcode needs. Its ids may be anything.
Result<void> for_each_instruction(std::span<const std::uint32_t> module, const InstructionVisitor& visit);

}  // namespace core::spirv
