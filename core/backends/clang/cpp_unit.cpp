#include "core/backends/clang/cpp_unit.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <span>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/source/disk.hpp"
#include "core/source/encoding.hpp"

namespace core::clang {
namespace {

/// Clang's own headers, such as stddef.h, which the library does not always find by itself.
Path resource_folder(const ClangInstallation& installation) {
  for (const Path& folder : installation.release_folders) {
    Path newest;
    for (const disk::Entry& release : disk::list(folder).entries) {
      if (release.path > newest && disk::exists(release.path / "include/stddef.h")) newest = release.path;
    }
    if (!newest.empty()) return newest;
  }
  return {};
}

bool is_c_source(const Path& path) { return path.name().ends_with(".c"); }

std::vector<std::string> command_line(const Library& library, const CppInput& input) {
  const Path prefix = library.installation.library.parent().parent();
  const auto is_c_standard = [](const std::string& flag) {
    return flag.starts_with("-std=") && !flag.contains("++");
  };
  const bool is_c = is_c_source(input.path);
  // The driver looks for the standard library beside the program that it takes itself to be.
  std::vector<std::string> words{(prefix / "bin/clang").text(),
                                 "-x",
                                 is_c ? "c" : "c++",
                                 is_c ? "-std=gnu17" : "-std=gnu++20",
                                 input.is_from_build ? "-fdeclspec" : "-fms-extensions",
                                 "-ferror-limit=0",
                                 "-fno-spell-checking",
                                 "-w"};
  if (const Path resources = resource_folder(library.installation); !resources.empty())
    words.append_range(std::array<std::string, 2>{"-resource-dir", resources.text()});
  // A later -target, from the project's flags, wins.
  if (!library.installation.target.empty())
    words.append_range(std::array<std::string, 2>{"-target", library.installation.target});
  words.append_range(input.flags);
  std::erase_if(
      words, [&](const std::string& word) { return word.starts_with("-std=") && is_c_standard(word) != is_c; });
  words.push_back(input.path.text());
  return words;
}

/// Says whether it is in UTF-16, and had none.
bool add_transcript(const std::string& name, Transcripts& transcripts) {
  const std::string bytes = read_named_file(name).value_or("");
  return is_utf16(bytes) && transcripts.emplace(name, text_of_bytes(bytes)).second;
}

/// Null if it fails.
Handle parse_unit(const Library& library, const std::vector<std::string>& words,
                  const Transcripts& transcripts) {
  constexpr unsigned records_macros = 0x01;
  constexpr unsigned keeps_going = 0x200;  // else one missing include spoils every template after it
  std::vector<const char*> arguments;
  for (const std::string& word : words) arguments.push_back(word.c_str());
  std::vector<UnsavedFile> unsaved;
  for (const auto& [name, text] : transcripts)
    unsaved.push_back({name.c_str(), text.data(), static_cast<unsigned long>(text.size())});
  Handle unit = nullptr;
  const int status =
      library.parse(library.create_index(0, 0), nullptr, arguments.data(), static_cast<int>(arguments.size()),
                    unsaved.data(), static_cast<unsigned>(unsaved.size()), records_macros | keeps_going, &unit);
  return status == 0 ? unit : nullptr;
}

}  // namespace

Result<CppUnit> CppUnit::parse(const Library& library, CppInput input) {
  const std::string stated_flags = join_some(input.flags, 12);
  Transcripts& transcripts = input.texts;
  const BuiltIns built_ins{library.installation.library};
  built_ins.add_last_resorts(input.unplaced, input.flags, transcripts);
  if (input.is_quick && !is_c_source(input.path)) built_ins.omit_expensive_headers(input.flags, transcripts);
  const std::vector<std::string> words = command_line(library, input);
  add_transcript(input.path.text(), transcripts);
  // Clang refuses UTF-16, and a header that is read at last may include another such.
  while (Handle handle = parse_unit(library, words, transcripts)) {
    CppUnit unit{library, handle, input.own_files};
    bool has_new_transcript = false;
    for (const Diagnostic& error : unit.errors()) {
      constexpr std::string_view before_name = "byte order mark detected in '";
      const std::size_t found = error.message.find(before_name);
      if (found == std::string::npos) continue;
      const std::size_t start = found + before_name.size();
      has_new_transcript |=
          add_transcript(error.message.substr(start, error.message.rfind('\'') - start), transcripts);
    }
    if (!has_new_transcript) return unit;
  }
  return fail("libclang cannot parse {} with the flags '{}': correct \"host.flags\"", input.path.name(),
              stated_flags);
}

CppUnit::CppUnit(const Library& library, Handle unit, const PathSet& own_files)
    : library_(&library),
      unit_(unit, library.dispose_unit),
      children_(library.children_of(library.cursor_of_unit(unit))) {
  constexpr int error = 3;
  for (unsigned index = 0, count = library.count_diagnostics(unit); index < count; ++index) {
    Handle diagnostic = library.diagnostic(unit, index);
    if (library.severity_of(diagnostic) < error) continue;
    const Diagnostic& found = errors_.emplace_back(library.place_of(library.location_of_diagnostic(diagnostic)),
                                                   library.take(library.message_of(diagnostic)));
    if (found.message.ends_with("file not found"))
      missing_.push_back({std::string{quoted_word(found.message)}, path_of(found.place.file)});
  }
  for (const MissingInclude& each : missing_) add_unique(unread_, each.name);
  sort_files(own_files);
}

void CppUnit::sort_files(const PathSet& own_files) {
  std::vector<Handle> handles;
  library_->visit_inclusions(
      unit_.get(),
      [](Handle file, Location*, unsigned, void* list) {
        add_unique(*static_cast<std::vector<Handle>*>(list), file);
      },
      &handles);
  const BuiltIns built_ins{library_->installation.library};
  std::vector<std::string> omitted;
  for (Handle file : handles) {
    const Path path = path_of(file);
    if (const auto name = built_ins.missing_name(path)) {
      unread_.emplace_back(*name);
      if (const std::optional<StandIn> stand_in = stand_in_for(*name)) stand_ins_.insert(*stand_in);
    }
    if (const auto name = built_ins.omitted_name(path)) omitted.emplace_back(*name);
    has_guesses_ |= built_ins.is_guess(path);
    if (built_ins.holds(path)) continue;
    files_.push_back(file);
    if (own_files.contains(path.without_links())) own_files_.insert(file);
  }
  has_omissions_ = !omitted.empty();
  unread_.append_range(omitted);
}

Handle CppUnit::file_at(const Path& path) const {
  const auto found = std::ranges::find_if(
      files_, [&](Handle file) { return path_of(file) == path || disk::are_same_file(path_of(file), path); });
  return found != files_.end() ? *found : nullptr;
}

std::vector<std::pair<unsigned, unsigned>> CppUnit::skipped_in(Handle file) const {
  const std::unique_ptr<RangeList, void (*)(RangeList*)> list{library_->skipped_ranges(unit_.get(), file),
                                                              library_->dispose_ranges};
  std::vector<std::pair<unsigned, unsigned>> offsets;
  for (const Range& range : std::span{list->ranges, list->count})
    offsets.emplace_back(library_->place_of(library_->start_of(range)).offset,
                         library_->place_of(library_->end_of(range)).offset);
  return offsets;
}

bool CppUnit::is_in_library(Location location) const {
  return library_->is_in_system_header(location) != 0 &&
         !own_files_.contains(library_->place_of(location).file);
}

Path CppUnit::path_of(Handle file) const {
  return Path::verbatim(library_->take(library_->name_of_file(file)));
}

std::string_view CppUnit::text_of(Handle file) const {
  std::size_t size = 0;
  const char* text = file != nullptr ? library_->contents_of_file(unit_.get(), file, &size) : nullptr;
  return text != nullptr ? std::string_view{text, size} : "";
}

std::string CppUnit::describe(const Place& place) const {
  return fmt::format("{}:{}", path_of(place.file).name(), place.line);
}

}  // namespace core::clang
