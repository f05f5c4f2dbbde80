#include "core/host/common/host_constants.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

#include "core/base/text.hpp"

namespace core {
namespace {

/// Sums and products of those up to it cannot overflow here, and every type of 32 bits or more holds them.
constexpr HostInteger largest_operand = std::numeric_limits<std::int32_t>::max();

std::optional<HostInteger> power_of(HostInteger base, HostInteger exponent) {
  if (exponent >= 32) return std::nullopt;
  HostInteger power = 1;
  for (; exponent > 0 && power <= largest_operand; --exponent) power *= base;
  return exponent == 0 ? std::optional{power} : std::nullopt;
}

std::optional<HostInteger> apply_to_naturals(std::string_view operation, HostInteger left, HostInteger right) {
  if (operation == "min") return std::min(left, right);
  if (operation == "max") return std::max(left, right);
  if (operation == "pow") return power_of(left, right);
  if (operation == "<<" && right < 32 && left << right <= largest_operand) return left << right;
  if (operation == ">>" && right < 32) return left >> right;
  if (right == 0) return std::nullopt;
  if (operation == "/") return left / right;
  if (operation == "%") return left % right;
  if (operation == "div_ceil") return (left + right - 1) / right;
  if (operation == "next_multiple_of") return (left + right - 1) / right * right;
  return std::nullopt;
}

}  // namespace

std::optional<HostInteger> integer_literal_value(std::string_view literal) {
  std::string digits = lowercase(literal);
  std::erase(digits, '_');
  int base = 10;
  if (digits.starts_with("0x")) base = 16;
  if (digits.starts_with("0o")) base = 8;
  if (digits.starts_with("0b")) base = 2;
  HostInteger value = 0;
  const char* end = digits.data() + digits.size();
  const auto [suffix, error] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
  const bool is_integer = suffix == end || std::string_view{"iul"}.contains(*suffix);
  return error == std::errc{} && is_integer ? std::optional{value} : std::nullopt;
}

std::optional<HostInteger> apply_operation(std::string_view operation, HostInteger left, HostInteger right) {
  const auto is_small = [](HostInteger value) { return value >= -largest_operand && value <= largest_operand; };
  if (!is_small(left) || !is_small(right)) return std::nullopt;
  if (operation == "+") return left + right;
  if (operation == "-") return left - right;
  if (operation == "*") return left * right;
  if (operation == "&") return left & right;
  if (operation == "|") return left | right;
  if (operation == "^") return left ^ right;
  // A negative value may stand for the complement of an unsigned one.
  return left < 0 || right < 0 ? std::nullopt : apply_to_naturals(operation, left, right);
}

}  // namespace core
