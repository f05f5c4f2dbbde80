// The part of Workspace that reads a module as a shader that imports it sees it.
//
// A module is whole by itself, so its errors and names come from reading it alone. But a struct has no offsets
// until a buffer holds it, and a resource has no slot until a program is linked, and both happen in an
// importer.
#include <algorithm>
#include <cctype>
#include <ranges>

#include "core/base/text.hpp"
#include "core/layout/struct_uses.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/file_scope.hpp"
#include "core/workspace/workspace.hpp"

namespace core {
namespace {

/// Each costs a read of a whole shader, while the user waits.
constexpr std::size_t max_importers_tried = 6;

/// Whether `type` is a struct of `file`, or has one inside.
bool holds_struct_of(const Type& type, const SourceFile& file) {
  if (type.kind == TypeKind::array) return holds_struct_of(*type.element, file);
  if (type.kind != TypeKind::structure || !type.holds_data) return false;
  return type.name_range.file == &file || std::ranges::any_of(type.fields, [&file](const Field& field) {
           return holds_struct_of(*field.type, file);
         });
}

void add_holders(std::vector<std::string>& names, const Declarations& declarations, const SourceFile& file) {
  for (const TypeRef& type : declared_types(declarations)) {
    if (type->name_range && holds_struct_of(*type, file))
      add_unique(names, std::string{type->name_range.text()});
  }
}

/// Whether a buffer that is declared elsewhere holds a struct of `file`.
bool lays_out_struct_of(const Unit& importer, const SourceFile& file) {
  const ShaderFacts facts = analyze(importer, nullptr);
  return std::ranges::any_of(struct_uses(facts), [&file](const StructUse& use) {
    return use.layout->type->name_range.file == &file && use.resource->name_range.file != &file;
  });
}

/// How a text writes the name of a struct, from the least to the most like a buffer of it. A
/// wrapper is `Buffer<Name>` or `Name*`.
enum class Mention : std::uint8_t { none, plain, in_wrapper };

Mention mention_in(const Path& path, std::span<const std::string> names, FileStore& files) {
  const FileRef file = files.load_if_present(path);
  const std::string_view text = file ? file->text() : std::string_view{};
  const auto is_in_name = [text](std::size_t at) {
    return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  Mention strongest = Mention::none;
  for (const std::string& name : names) {
    for (std::size_t at = text.find(name, 1); at != std::string_view::npos; at = text.find(name, at + 1)) {
      if (is_in_name(at - 1) || is_in_name(at + name.size())) continue;
      if (text[at - 1] == '<' || trim(text.substr(at + name.size(), 2)).starts_with('*'))
        return Mention::in_wrapper;
      strongest = Mention::plain;
    }
  }
  return strongest;
}

/// Removes and gives the first of those that are likeliest to have a buffer of one of `names`. Empty for none.
std::pair<Path, Mention> take_likeliest(std::vector<Path>& candidates, std::span<const std::string> names,
                                        FileStore& files) {
  std::vector<Mention> mentions;
  for (const Path& candidate : candidates) mentions.push_back(mention_in(candidate, names, files));
  const auto best = std::ranges::max_element(mentions);
  if (best == mentions.end() || *best == Mention::none) return {};
  const auto place = candidates.begin() + (best - mentions.begin());
  std::pair taken{*place, *best};
  candidates.erase(place);
  return taken;
}

}  // namespace

bool is_module(const Unit& unit) {
  return unit.toolchain().has_reader && unit.declarations->options().dialect->typing().has_modules &&
         unit.entry_points.empty();
}

bool includes(const Unit& unit, const Path& path) {
  const Declarations& declarations = *unit.declarations;
  PathSet parts{std::from_range, declarations.options().preamble};
  parts.insert(declarations.main_file()->path());
  for (std::size_t known = 0; std::exchange(known, parts.size()) != parts.size();) {
    for (const IncludeEdge& edge : declarations.sources.includes) {
      if (!edge.is_import && parts.contains(edge.includer)) parts.insert(edge.path);
    }
  }
  return parts.contains(path);
}

Path Workspace::find_importer(const Unit& module, const UserSettings& user, const Referrer& referrer) {
  const SourceFile& file = *module.file;
  std::vector<std::string> names;
  add_holders(names, *module.declarations, file);
  const bool has_globals = std::ranges::any_of(module.declarations->variables, [&file](const Variable& each) {
    return each.field.name_range.file == &file && !each.qualifiers.has("static");
  });
  if (names.empty() && !has_globals) return {};
  if (names.empty() || referrer.is_deliberate) return referrer.shader;

  // The reader does not follow pointers and entry points' parameters, so a wrapper is the next best evidence.
  Path second_best;
  const auto lays_out = [&](const Path& importer, const UserSettings& settings, Mention mention) {
    const std::optional<Units> units = read_as_context(importer, file.path(), settings, nullptr);
    if (!units) return false;
    if (second_best.empty() && mention == Mention::in_wrapper && !is_module(units->front()))
      second_best = importer;
    add_holders(names, *units->front().declarations, file);
    return lays_out_struct_of(units->front(), file);
  };
  std::vector<Path> candidates = project_at(module.configuration->root).importers_of(file.path());
  if (!referrer.shader.empty()) {
    if (lays_out(referrer.shader, referrer.user, mention_in(referrer.shader, names, files_)) ||
        !second_best.empty())
      return referrer.shader;
    std::erase(candidates, referrer.shader);
  }
  for (std::size_t tried = 0; tried < max_importers_tried; ++tried) {
    const auto [candidate, mention] = take_likeliest(candidates, names, files_);
    if (candidate.empty()) break;
    if (lays_out(candidate, user, mention)) return candidate;
  }
  return second_best.empty() ? referrer.shader : second_best;
}

std::vector<Unit> Workspace::read_as_imported(const Path& path, const Referrer& importer) {
  const FileRef file = files_.load_if_present(path);
  return file ? borrow(importer, file, snapshots_for(importer.shader)).value_or(Units{}) : Units{};
}

}  // namespace core
