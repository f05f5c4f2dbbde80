#pragma once

#include <string>
#include <vector>

#include "core/ide/documentation.hpp"

namespace server {

enum class Markup : std::uint8_t { markdown, plain };

/// The paragraphs of a hover or another popup. Nothing from the shader can become markup.
class Page {
 public:
  explicit Page(Markup markup) : markup_(markup) {}

  void text(std::string_view words);
  void list(const std::vector<std::string>& items);
  void code(std::string_view language, std::string_view lines);
  /// It keeps the lines of a comment.
  void documentation(const core::Documentation& about);

  [[nodiscard]] std::string str() const;

 private:
  Markup markup_;
  std::vector<std::string> paragraphs_;
};

/// For text of the user's that may be generated, and so very long. It has no control character but `\n`.
std::string shortened(std::string_view text);

/// A page of that alone.
std::string documentation_text(const core::Documentation& about, Markup markup);

}  // namespace server
