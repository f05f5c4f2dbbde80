#include "core/syntax/lexer.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr unsigned tab_columns = 4;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }
bool is_name_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || is_digit(c) ||
         static_cast<unsigned char>(c) >= 0x80;
}

class Lexer {
 public:
  Lexer(std::string_view text, const SourceFile* file, TextArena& arena)
      : text_(text), file_(file), arena_(&arena) {
    if (text_.starts_with(byte_order_mark)) at_ = byte_order_mark.size();
    skip_splices();
  }

  std::vector<Token> run() {
    std::vector<Token> tokens;
    tokens.reserve(text_.size() / 6);
    while (skip_trivia()) tokens.push_back(next_token());
    return tokens;
  }
  std::vector<SourceRange> take_comments() { return std::move(comments_); }

 private:
  [[nodiscard]] bool at_end() const { return at_ >= text_.size(); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  /// A backslash before a line ending joins two lines, even in the middle of a word.
  void skip_splices() {
    while (peek() == '\\' && is_line_end(peek(1))) {
      at_ += peek(1) == '\r' && peek(2) == '\n' ? 3 : 2;
      ++splices_;
    }
  }

  void advance() {
    taken_end_ = at_ = std::min(at_ + 1, text_.size());
    if (peek() == '\\') skip_splices();
  }

  [[nodiscard]] SourceRange taken_since(std::size_t begin) const {
    return {file_, static_cast<SourceOffset>(begin), static_cast<SourceOffset>(taken_end_)};
  }

  void take_comment() {
    const std::size_t begin = at_;
    if (peek(1) == '/') {
      while (!at_end() && !is_line_end(peek())) advance();
    } else {
      const std::size_t close = text_.find("*/", at_ + 2);
      at_ = close == std::string_view::npos ? text_.size() : close + 1;
      advance();
    }
    comments_.push_back(taken_since(begin));
  }

  /// False at the end of the text.
  bool skip_trivia() {
    for (; !at_end(); after_space_ = true) {
      const char c = peek();
      if (is_line_end(c)) {
        starts_line_ = true;
        indent_ = 0;
        advance();
      } else if (c == ' ' || c == '\t' || c == '\f' || c == '\v') {
        if (starts_line_) indent_ += c == '\t' ? tab_columns : 1;
        advance();
      } else if (c == '/' && (peek(1) == '/' || peek(1) == '*')) {
        take_comment();
      } else {
        return true;
      }
    }
    return false;
  }

  void take_number() {
    for (char last = '\0';; advance()) {
      const char c = peek();
      const bool signs_exponent = (c == '+' || c == '-') && (last == 'e' || last == 'E');
      if (!is_name_part(c) && c != '.' && !signs_exponent) return;
      // In 0xE+1 the E is a digit.
      if (last != 'x') last = c == 'X' ? 'x' : c;
    }
  }

  void take_string() {
    advance();
    while (!at_end() && !is_line_end(peek())) {
      const char c = peek();
      advance();
      if (c == '"') return;
      if (c == '\\' && !is_line_end(peek())) advance();
    }
  }

  void take_punctuation() {
    const std::string_view rest = text_.substr(at_);
    std::size_t size = 1;
    if (rest.starts_with("...")) {
      size = 3;
    } else if (is_one_of(rest.substr(0, 2), {"##", "::", "->", "<<", "<=", ">=", "==", "!=", "&&", "||", "^^",
                                             "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="})) {
      size = 2;
    }
    while (size-- > 0) advance();
  }

  TokenKind take_token() {
    const char c = peek();
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      take_number();
      return TokenKind::number;
    }
    if (is_name_part(c)) {
      while (is_name_part(peek())) advance();
      return TokenKind::identifier;
    }
    if (c == '"') {
      take_string();
      return TokenKind::string;
    }
    take_punctuation();
    return TokenKind::punctuation;
  }

  std::string_view without_splices(std::string_view spelled) {
    std::string& joined = arena_->emplace_back();
    for (std::size_t at = 0; at < spelled.size(); ++at) {
      const bool splices = spelled[at] == '\\' && at + 1 < spelled.size() && is_line_end(spelled[at + 1]);
      if (!splices && !is_line_end(spelled[at])) joined += spelled[at];
    }
    return joined;
  }

  Token next_token() {
    const std::size_t begin = at_;
    splices_ = 0;
    const TokenKind kind = take_token();
    const std::string_view spelled = text_.substr(begin, taken_end_ - begin);
    const Token token{.text = splices_ > 0 ? without_splices(spelled) : spelled,
                      .range = taken_since(begin),
                      .kind = kind,
                      .starts_line = starts_line_,
                      .after_space = after_space_,
                      .indent = static_cast<std::uint16_t>(std::min(indent_, 0xFFFFU))};
    starts_line_ = after_space_ = false;
    return token;
  }

  std::string_view text_;
  const SourceFile* file_;
  TextArena* arena_;
  std::vector<SourceRange> comments_;
  std::size_t at_ = 0;
  std::size_t taken_end_ = 0;  // `at_` before any splice that follows
  unsigned splices_ = 0;
  unsigned indent_ = 0;
  bool starts_line_ = true;
  bool after_space_ = true;
};

}  // namespace

std::vector<Token> lex(std::string_view text, const SourceFile* file, TextArena& arena) {
  return Lexer{text, file, arena}.run();
}

LexedRef lex_file(const FileRef& file, std::optional<std::string> in_place) {
  const auto lexed = std::make_shared<LexedFile>(file);
  Lexer lexer{in_place ? lexed->arena.emplace_back(std::move(*in_place)) : file->text(), file.get(),
              lexed->arena};
  lexed->tokens = lexer.run();
  lexed->comments = lexer.take_comments();
  return lexed;
}

LexedRef TokenCache::tokens_of(const FileRef& file) {
  LexedRef& cached = by_path_[file->path()];
  if (!cached || cached->file != file) cached = lex_file(file);
  return cached;
}

}  // namespace core
