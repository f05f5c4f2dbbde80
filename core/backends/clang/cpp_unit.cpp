#include "core/backends/clang/cpp_unit.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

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

std::vector<std::string> command_line(const Library& library, const Path& path,
                                      const std::vector<std::string>& flags) {
  const Path prefix = library.installation.library.parent().parent();
  const auto is_c_standard = [](const std::string& flag) {
    return flag.starts_with("-std=") && !flag.contains("++");
  };
  const bool is_c = path.name().ends_with(".c");
  // The driver looks for the standard library beside the program that it takes itself to be.
  std::vector<std::string> words{(prefix / "bin/clang").text(),
                                 "-x",
                                 is_c ? "c" : "c++",
                                 is_c ? "-std=gnu17" : "-std=gnu++20",
                                 "-fdeclspec",
                                 "-ferror-limit=0",
                                 "-fno-spell-checking",
                                 "-w"};
  if (const Path resources = resource_folder(library.installation); !resources.empty())
    words.append_range(std::array<std::string, 2>{"-resource-dir", resources.text()});
  // A later -target, from the project's flags, wins.
  if (!library.installation.target.empty())
    words.append_range(std::array<std::string, 2>{"-target", library.installation.target});
  words.append_range(flags);
  std::erase_if(
      words, [&](const std::string& word) { return word.starts_with("-std=") && is_c_standard(word) != is_c; });
  words.append_range(std::array<std::string, 3>{"-idirafter", (prefix / "include").text(), path.text()});
  return words;
}

/// UTF-8 that clang reads in place of a file, by its name for that file.
using Transcripts = std::map<std::string, std::string>;

/// Says whether it is in UTF-16, and had none.
bool add_transcript(const std::string& name, Transcripts& transcripts) {
  const std::string bytes = read_named_file(name).value_or("");
  return is_utf16(bytes) && transcripts.emplace(name, text_of_bytes(bytes)).second;
}

/// Null if it fails.
Handle parse_unit(const Library& library, const std::vector<std::string>& words, const Transcripts& transcripts,
                  bool with_bodies) {
  constexpr unsigned records_macros = 0x01;
  constexpr unsigned skips_bodies = 0x40;
  constexpr unsigned keeps_going = 0x200;  // else one missing include spoils every template after it
  std::vector<const char*> arguments;
  for (const std::string& word : words) arguments.push_back(word.c_str());
  std::vector<UnsavedFile> unsaved;
  for (const auto& [name, text] : transcripts)
    unsaved.push_back({name.c_str(), text.data(), static_cast<unsigned long>(text.size())});
  Handle unit = nullptr;
  const int status =
      library.parse(library.create_index(0, 0), nullptr, arguments.data(), static_cast<int>(arguments.size()),
                    unsaved.data(), static_cast<unsigned>(unsaved.size()),
                    records_macros | keeps_going | (with_bodies ? 0 : skips_bodies), &unit);
  return status == 0 ? unit : nullptr;
}

}  // namespace

Result<CppUnit> CppUnit::parse(const Library& library, const Path& path, const std::vector<std::string>& flags,
                               bool with_bodies) {
  const std::vector<std::string> words = command_line(library, path, flags);
  Transcripts transcripts;
  add_transcript(path.text(), transcripts);
  // Clang refuses UTF-16, and a header that is read at last may include another such.
  while (Handle handle = parse_unit(library, words, transcripts, with_bodies)) {
    CppUnit unit{library, handle};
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
  return fail("libclang cannot parse {} with the flags '{}': correct \"host.flags\"", path.name(),
              join_some(flags, 12));
}

CppUnit::CppUnit(const Library& library, Handle unit) : library_(&library), unit_(unit, library.dispose_unit) {
  constexpr int error = 3;
  for (unsigned index = 0, count = library.count_diagnostics(unit); index < count; ++index) {
    Handle diagnostic = library.diagnostic(unit, index);
    if (library.severity_of(diagnostic) < error) continue;
    const Diagnostic& found = errors_.emplace_back(library.place_of(library.location_of_diagnostic(diagnostic)),
                                                   library.take(library.message_of(diagnostic)));
    if (found.message.ends_with("file not found"))
      missing_.push_back({std::string{quoted_word(found.message)}, path_of(found.place.file)});
  }
}

std::vector<Handle> CppUnit::files() const {
  std::vector<Handle> handles;
  library_->visit_inclusions(
      unit_.get(),
      [](Handle file, Location*, unsigned, void* list) {
        add_unique(*static_cast<std::vector<Handle>*>(list), file);
      },
      &handles);
  return handles;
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
