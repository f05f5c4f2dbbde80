#include "core/backends/spirv/spirv_input.hpp"

#include "core/backends/spirv/assembly.hpp"
#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/reflect.hpp"
#include "core/backends/spirv/usage.hpp"
#include "core/backends/spirv/validation.hpp"
#include "core/project/file_kind.hpp"

namespace core {
namespace {

/// The advice comes first, since the validator ends with the instruction that it quotes.
AssemblyError error_in_binary(std::string_view reason) {
  return {fmt::format("build this module again from its source: {}", reason)};
}

/// A module that the validator rejects still has its words, and may still be worth reading.
Assembly module_of(const CompileRequest& request, FileStore& files) {
  if (!is_binary_shader(request.path)) {
    const Result<FileRef> file = files.load(request.path);
    if (!file) return {.error = AssemblyError{file.error().message}};
    return spirv::assemble(std::string_view{(*file)->text()}.substr((*file)->line_start(1)));
  }
  const Result<std::string> bytes = read_bytes(request.path);
  if (!bytes) return {.error = AssemblyError{bytes.error().message}};
  Result<std::vector<std::uint32_t>> words = spirv::words_of_file(*bytes);
  if (!words) return {.error = error_in_binary(words.error().message)};
  const auto valid = spirv::validate_for_document(*words);
  return {.words = std::move(*words),
          .error = valid ? std::nullopt : std::optional{error_in_binary(valid.error().reason)}};
}

}  // namespace

CompileResult read_spirv(const CompileRequest& request, FileStore& files) {
  Assembly module = module_of(request, files);
  CompileResult result{.ids = std::move(module.ids)};
  if (module.error) {
    const AssemblyPlace place = module.error->place;
    result.messages.push_back({.kind = ProblemKind::spirv_invalid,
                               .text = module.error->message,
                               .path = place.line == 0 ? Path{} : request.path,
                               .line = place.line,
                               .column = place.column});
  }
  if (auto resources = spirv::reflect(module.words)) {
    result.resources = std::move(*resources);
    add_module_facts(result, module.words, request, std::identity{});
  }
  return result;
}

void add_module_facts(CompileResult& result, std::span<const std::uint32_t> module,
                      const CompileRequest& request, const SourceNamer& real_path) {
  result.formats.append_range(spirv::storage_image_formats(module));
  for (EntryUsage& entry : spirv::usage_of(module).value_or(std::vector<EntryUsage>{})) {
    for (Access& access : entry.accesses) {
      access.path = real_path(access.path);
      access.index_path = real_path(access.index_path);
    }
    if (!result.usage) result.usage.emplace();
    result.usage->push_back(std::move(entry));
  }
  if (request.listing != CodeForm::spirv || result.listing) return;
  if (Result<Disassembly> listing = spirv::disassemble(module)) {
    for (DisassemblyLine& line : listing->lines) line.path = real_path(line.path);
    result.listing = std::move(*listing);
  }
}

}  // namespace core
