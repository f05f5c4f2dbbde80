#include "core/fixes/fix.hpp"

#include <algorithm>

#include "core/base/path.hpp"
#include "core/languages/language.hpp"

namespace core {

const EditSpelling* FixContext::spelling() const { return support_of(first().language).edit_spelling(); }

std::string edited_text(const SourceFile& file, std::vector<TextEdit> edits) {
  std::erase_if(edits, [&file](const TextEdit& edit) { return edit.range.file->path() != file.path(); });
  std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return edit.range.begin; });
  std::string text;
  SourceOffset copied = 0;
  for (const TextEdit& edit : edits) {
    text.append(file.text(), copied, edit.range.begin - copied).append(edit.text);
    copied = edit.range.end;
  }
  return text.append(file.text(), copied);
}

std::string refusal_of(const Error& reason) {
  return fmt::format("{}. Remove the cause and try again, or edit by hand", reason.message);
}

std::string line_name_of(const SourceRange& range) {
  if (!range) return "a predefined macro";
  return fmt::format("{}:{}", range.file->path().name(), range.file->line_of(range.begin));
}

}  // namespace core
