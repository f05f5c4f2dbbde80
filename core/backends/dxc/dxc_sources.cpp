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

Result<void> write_file(const Path& path, std::string_view text) {
  std::ofstream file{path.native(), std::ios::binary};
  if (file << text << std::flush) return {};
  return fail("cannot write {}", path);
}

}  // namespace

Result<DxcSourceTraits> write_dxc_sources(const CompileRequest& request, const Path& folder) {
  FileStore files;
  for (const FileText& file : request.unsaved) files.set_overlay(file.path, file.text);
  DxcSourceTraits traits;
  for (const Path& path : request.sources) {
    const Result<void> written = files.load(path).and_then([&](const FileRef& file) {
      traits.has_vulkan_scope |= file->text().contains("vk::");
      traits.asks_for_spirv |= file->text().contains("__spirv__") || file->text().contains("__SPIRV_");
      return write_file(folder / copy_of(path, request), with_includes_of_copies(*file, request));
    });
    if (!written) return std::unexpected(written.error());
  }
  // A file of the preamble comes after only those before it.
  std::vector<Path> roots{request.preamble.begin(), std::ranges::find(request.preamble, request.path)};
  roots.push_back(request.path);
  std::string main;
  for (const Path& path : roots) main += fmt::format("#include \"{}\"\n", copy_of(path, request));
  return write_file(folder / dxc_main_file, main).transform([=] { return traits; });
}

Path source_of_copy(const Path& name, const CompileRequest& request) {
  const std::string_view last = last_name_in(name.text());
  if (last == dxc_main_file) return {};
  const std::optional<std::uint32_t> number =
      last.ends_with(".hlsl") ? parse_decimal(last.substr(0, last.rfind('.'))) : std::nullopt;
  return number && *number < request.sources.size() ? request.sources[*number] : name;
}

}  // namespace core
