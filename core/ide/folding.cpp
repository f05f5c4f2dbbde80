#include "core/ide/folding.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

class Folder {
 public:
  explicit Folder(const LexedFile& lexed) : file_(lexed.file.get()), comments_(lexed.comments) {}

  std::vector<Fold> run(Tokens rest) {
    SourceOffset code_end = 0;
    while (!rest.empty()) {
      const Tokens line = first_line(rest);
      rest = rest.subspan(line.size());
      read_comments(code_end, line.front().range.begin);
      code_end = line.back().range.end;
      read_import(line);
      line.front().is("#") ? read_directive(line) : read_braces(line);
      previous_line_ = line_of(line.back());
    }
    read_comments(code_end, static_cast<SourceOffset>(file_->text().size()));
    add(imports_, FoldKind::imports);
    std::ranges::sort(folds_, {}, &Fold::lines);
    return std::move(folds_);
  }

 private:
  struct Branch {
    std::uint32_t line = 0;
    std::vector<std::uint32_t> braces_before;
  };

  [[nodiscard]] std::uint32_t line_of(const Token& token) const { return file_->line_of(token.range.begin); }

  void add(LineSpan lines, FoldKind kind) {
    if (lines.last > lines.first) folds_.push_back({lines, kind});
  }

  void close(std::vector<std::uint32_t>& open, const Token& closer, FoldKind kind) {
    if (open.empty()) return;
    add({open.back(), line_of(closer) - 1}, kind);
    open.pop_back();
  }

  void read_braces(Tokens line) {
    for (const Token& token : line) {
      // A brace on a line of its own folds from the heading above it.
      const bool is_alone = token.starts_line && !ended_statement_ && previous_line_ + 1 == line_of(token);
      if (token.is("{")) braces_.push_back(line_of(token) - (is_alone ? 1 : 0));
      if (token.is("}")) close(braces_, token, FoldKind::code);
    }
    ended_statement_ = is_one_of(line.back().text, {";", "{", "}", ","});
  }

  void read_directive(Tokens line) {
    ended_statement_ = true;
    const std::string_view directive = directive_of(line);
    const bool continues = directive.starts_with("el");
    if ((continues || directive == "endif") && !branches_.empty()) {
      add({branches_.back().line, line_of(line.front()) - 1}, FoldKind::code);
      // Each branch may open the same function.
      if (continues) braces_ = std::move(branches_.back().braces_before);
      branches_.pop_back();
    }
    if (continues || directive.starts_with("if")) branches_.push_back({line_of(line.front()), braces_});
    if (directive == "define") add({line_of(line.front()), line_of(line.back())}, FoldKind::code);
    if (directive != "pragma" || line.size() < 3) return;
    if (line[2].is("region")) regions_.push_back(line_of(line.front()));
    if (line[2].is("endregion")) close(regions_, line.front(), FoldKind::region);
  }

  void read_import(Tokens line) {
    if (directive_of(line) != "include" && !is_one_of(line.front().text, {"import", "__include"}))
      return add(std::exchange(imports_, {0, 0}), FoldKind::imports);
    imports_ = {imports_.first == 0 ? line_of(line.front()) : imports_.first, line_of(line.back())};
  }

  /// Those between two lines of code. One that follows code on its line starts no fold.
  void read_comments(SourceOffset begin, SourceOffset end) {
    LineSpan run{0, 0};
    const std::uint32_t code_line = begin == 0 ? 0 : file_->line_of(begin);
    for (; !comments_.empty() && comments_.front().begin < end; comments_ = comments_.subspan(1)) {
      const std::uint32_t first = file_->line_of(comments_.front().begin);
      const std::uint32_t last = file_->line_of(comments_.front().end - 1);
      if (first <= code_line) continue;
      if (run.first == 0 || first > run.last + 1) add(std::exchange(run, {first, last}), FoldKind::comment);
      run.last = last;
    }
    add(run, FoldKind::comment);
  }

  const SourceFile* file_;
  std::span<const SourceRange> comments_;  // that are still ahead
  std::vector<Fold> folds_;
  std::vector<std::uint32_t> braces_;  // the lines that the open ones fold from
  std::vector<std::uint32_t> regions_;
  std::vector<Branch> branches_;
  LineSpan imports_{0, 0};
  std::uint32_t previous_line_ = 0;
  bool ended_statement_ = true;
};

}  // namespace

std::vector<Fold> folds_of(const LexedFile& lexed) { return Folder{lexed}.run(lexed.tokens); }

}  // namespace core
