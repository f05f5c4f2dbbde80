#pragma once

#include <fmt/format.h>
#include <stdexcept>

#include "core/base/limits.hpp"
#include "core/source/source_file.hpp"

namespace core {

/// Unwinds the reader when it passes a limit. `read_shader` catches it: callers get a Problem.
struct LimitExceeded : std::runtime_error {
  LimitExceeded(SourceRange where, std::string_view what, std::size_t limit, std::string_view next_step)
      : std::runtime_error(fmt::format("stopped reading: {} the limit of {}. {}", what, limit, next_step)),
        range(where) {}

  static LimitExceeded too_deep(SourceRange where) {
    return {where, "the text nests deeper than", limits::nesting, "Flatten it, or end its recursion"};
  }

  SourceRange range;
};

class TokenBudget {
 public:
  void spend(std::size_t tokens, const SourceRange& where) {
    spent_ += tokens;
    if (spent_ > limits::tokens)
      throw LimitExceeded{where, "includes and macros give more tokens than", limits::tokens,
                          "Look for a macro or an include that multiplies its text"};
  }

 private:
  std::size_t spent_ = 0;
};

/// Counts one level of recursion for as long as it lives.
class Nested {
 public:
  Nested(std::size_t& depth, const SourceRange& where) : depth_(&depth) {
    if (depth >= limits::nesting) throw LimitExceeded::too_deep(where);
    ++depth;
  }
  ~Nested() { --*depth_; }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;

 private:
  std::size_t* depth_;
};

}  // namespace core
