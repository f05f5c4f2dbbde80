#pragma once

#include <fmt/format.h>
#include <expected>
#include <string>
#include <utility>

namespace core {

/// The work could not be done. A mistake in a shader is a Finding instead.
struct Error {
  std::string message;
};

template <class T>
using Result = std::expected<T, Error>;

template <class... Args>
std::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

}  // namespace core
