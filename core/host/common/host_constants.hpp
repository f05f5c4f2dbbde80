// The arithmetic of array lengths, which is the same in Rust and in C#. Values carry no type, so whatever a
// type's width or sign could change has no result.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace core {

using HostInteger = std::int64_t;

/// `0x10_u32`, `0b11UL`, `1_000`.
std::optional<HostInteger> integer_literal_value(std::string_view literal);

/// `operation` is a binary operator, or one of Rust's methods such as `div_ceil`.
std::optional<HostInteger> apply_operation(std::string_view operation, HostInteger left, HostInteger right);

}  // namespace core
