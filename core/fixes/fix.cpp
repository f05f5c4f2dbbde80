#include "core/fixes/fix.hpp"

#include <algorithm>

namespace core {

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

}  // namespace core
