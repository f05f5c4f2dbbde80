#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/syntax/token.hpp"

namespace core {

/// Owns the text of tokens that is in no file. Its strings never move.
using TextArena = std::deque<std::string>;

/// Never fails: an unclosed string ends with its line, and an unclosed comment with the text.
/// `>>` is two tokens, because it may close two argument lists. Ranges point into `file`, which may be null.
std::vector<Token> lex(std::string_view text, const SourceFile* file, TextArena& arena);

/// All of a file, with its directives and inactive branches. Only white space is in neither list.
struct LexedFile {
  FileRef file;
  TextArena arena;
  std::vector<Token> tokens;
  std::vector<SourceRange> comments;  // without the line ending of a `//` one
};

using LexedRef = std::shared_ptr<const LexedFile>;

/// With `in_place`, that text is lexed instead of the file's own. It must be as long.
LexedRef lex_file(const FileRef& file, std::optional<std::string> in_place = {});

/// Lexes each version of a file once.
class TokenCache {
 public:
  LexedRef tokens_of(const FileRef& file);
  void forget(const Path& path) { by_path_.erase(path); }

 private:
  std::map<Path, LexedRef> by_path_;
};

}  // namespace core
