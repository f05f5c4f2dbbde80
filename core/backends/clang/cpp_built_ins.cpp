#include "core/backends/clang/cpp_built_ins.hpp"

#include <fmt/format.h>

#include "core/base/path_rules.hpp"

namespace core::clang {

void BuiltIns::add(std::string_view folder, std::string_view name, const Path& target,
                   Transcripts& texts) const {
  // No include can spell these.
  if (target.text().find_first_of("\"\r\n") != std::string::npos) return;
  const std::string text = fmt::format("#include \"{}\"\n", target);
  texts.emplace(fmt::format("{}/{}/{}", root_, folder, name), text);
  // Clang finds a file in memory only by the very spelling that it makes for it.
  if (path_rules::are_windows()) texts.emplace(fmt::format("{}/{}\\{}", root_, folder, name), text);
}

void BuiltIns::add_last_resorts(const std::map<std::string, Path>& unplaced, std::vector<std::string>& flags,
                                Transcripts& texts) const {
  const auto add_stand_in = [&](std::string_view name) {
    const std::optional<StandIn> stand_in = stand_in_for(name);
    if (!stand_in) return;
    const Path file = root_ / fmt::format("{}.h", std::to_underlying(*stand_in));
    if (!texts.contains(file.text())) texts.emplace(file.text(), stand_in_text(*stand_in));
    add("missing", name, file, texts);
  };
  std::ranges::for_each(standard_headers(), add_stand_in);
  for (const auto& [name, target] : unplaced) {
    if (target.empty()) {
      add_stand_in(name);
    } else {
      add("guessed", name, target, texts);
    }
  }
  for (const char* folder : {"guessed", "missing"}) {
    // A folder in memory is there only if it holds a file.
    texts.emplace((root_ / folder / ".folder").text(), "");
    flags.append_range(std::array<std::string, 2>{"-idirafter", (root_ / folder).text()});
  }
}

void BuiltIns::omit_expensive_headers(std::vector<std::string>& flags, Transcripts& texts) const {
  const Path cheap = root_ / "cheap.h";
  texts.emplace(cheap.text(), expensive_header_text());
  for (const std::string_view name : expensive_headers()) add("omitted", name, cheap, texts);
  flags.append_range(std::array<std::string, 2>{"-isystem", (root_ / "omitted").text()});
}

bool BuiltIns::is_guess(const Path& file) const { return file.within(root_ / "guessed").has_value(); }

std::optional<std::string_view> BuiltIns::omitted_name(const Path& file) const {
  return file.within(root_ / "omitted");
}

std::optional<std::string_view> BuiltIns::missing_name(const Path& file) const {
  return file.within(root_ / "missing");
}

}  // namespace core::clang
