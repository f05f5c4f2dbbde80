#include "core/backends/dxc/dxc_sources.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <fstream>
#include <map>

#include "core/backends/common/compiler_text.hpp"
#include "core/base/text.hpp"
#include "core/source/file_store.hpp"

namespace core {
namespace {

/// A number, so that nothing in a user's path reaches a directive or a command line.
std::string copy_of(const Path& path, const CompileRequest& request) {
  return fmt::format("{}.hlsl", std::ranges::find(request.sources, path) - request.sources.begin());
}

std::string with_includes_of_copies(const SourceFile& file, const CompileRequest& request) {
  // From the last, so that earlier offsets hold. Null for a macro that names another file each time.
  std::map<SourceOffset, const DxcChoice::Include*, std::greater<>> directives;
  for (const DxcChoice::Include& include : request.dxc->includes) {
    if (include.includer != file.path()) continue;
    const DxcChoice::Include*& known = directives.try_emplace(include.offset, &include).first->second;
    if (known != nullptr && known->path != include.path) known = nullptr;
  }
  std::string text = text_for_compiler(file);
  for (const auto& [offset, include] : directives) {
    // The file may have been saved since it was read.
    if (include == nullptr || offset > file.text().size() || offset < file.line_start(1) ||
        !std::string_view{file.text()}.substr(offset).starts_with(include->written))
      continue;
    text.replace(offset - file.line_start(1), include->written.size(),
                 fmt::format("\"{}\"", copy_of(include->path, request)));
  }
  return text;
}

FileStore files_of(const CompileRequest& request) {
  FileStore files;
  for (const FileText& file : request.unsaved) files.set_overlay(file.path, file.text);
  return files;
}

}  // namespace

Result<DxcSources> dxc_sources(const CompileRequest& request) {
  FileStore files = files_of(request);
  DxcSources sources;
  for (const Path& path : request.sources) {
    const Result<FileRef> file = files.load(path);
    if (!file) return std::unexpected(file.error());
    const std::string& text = (*file)->text();
    sources.traits.has_vulkan_scope |= text.contains("vk::");
    sources.traits.asks_for_spirv |= text.contains("__spirv__") || text.contains("__SPIRV_");
    sources.copies[copy_of(path, request)] = with_includes_of_copies(**file, request);
  }
  // A file of the preamble comes after only those before it.
  std::vector<Path> roots{request.preamble.begin(), std::ranges::find(request.preamble, request.path)};
  roots.push_back(request.path);
  std::string& main = sources.copies[std::string{dxc_main_file}];
  for (const Path& path : roots) main += fmt::format("#include \"{}\"\n", copy_of(path, request));
  return sources;
}

Result<void> write_dxc_sources(const DxcSources& sources, const Path& folder) {
  for (const auto& [name, text] : sources.copies) {
    std::ofstream file{(folder / name).native(), std::ios::binary};
    if (!(file << text << std::flush)) return fail("cannot write {}", folder / name);
  }
  return {};
}

DxcIncluder dxc_includer(const DxcSources& sources, const CompileRequest& request, std::vector<Path>& others) {
  return [&](const std::string& name) -> std::optional<std::string> {
    // The worker's own folder is no place to look.
    if (!is_absolute(name)) {
      const auto copy = sources.copies.find(joined_text("", name));
      return copy != sources.copies.end() ? std::optional{copy->second} : std::nullopt;
    }
    const FileRef file = files_of(request).load_if_present(Path::canonical(name));
    if (!file) return std::nullopt;
    add_unique(others, file->path());
    return text_for_compiler(*file);
  };
}

Path source_of_copy(const Path& name, const CompileRequest& request) {
  const std::string_view last = last_name_in(name.text());
  if (last == dxc_main_file) return {};
  const std::optional<std::uint32_t> number =
      last.ends_with(".hlsl") ? parse_decimal(last.substr(0, last.rfind('.'))) : std::nullopt;
  return number && *number < request.sources.size() ? request.sources[*number] : name;
}

}  // namespace core
