#include "core/host/csharp/csharp_names.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/text.hpp"
#include "core/host/csharp/csharp_libraries.hpp"

namespace core::csharp {
namespace {

bool is_name_byte(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

/// Each word that comes right after the word `keyword`, in comments and strings too.
std::vector<std::string_view> words_after(std::string_view keyword, std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
    const std::size_t start = text.find_first_not_of(" \t\r\n@", at + keyword.size());
    if (start == std::string_view::npos || start == at + keyword.size()) continue;
    const std::string_view rest = text.substr(start);
    words.emplace_back(rest.begin(), std::ranges::find_if_not(rest, is_name_byte));
  }
  return words;
}

bool is_partial(const Declaration* each) { return has_modifier(each->node, "partial"); }

bool has_type_parameter(const HostNode& type, const std::string& name) {
  return std::ranges::contains(type.child("type_parameter_list").children(), name,
                               [](const HostNode& each) { return plain_identifier(each.field("name")); });
}

std::unexpected<Error> ambiguous(const Meaning& one, const Meaning& other) {
  return fail("a name could mean {} or {}: write it with its namespace", join(one.name, "."),
              join(other.name, "."));
}

}  // namespace

Names::Names(HostInputs& files, const ParsedHost& file, const Path& root)
    : files_(&files), first_file_(&file), root_(!root.empty() && file.path.within(root) ? root : Path{}) {
  add_file(file.path);
}

void Names::add_file(const Path& path) {
  if (!added_.insert(path).second) return;
  const std::size_t before = declarations_.all.size();
  if (const Result<const ParsedHost*> file = files_->parse(path)) declarations_.add_file(**file);
  for (const Declaration& each : declarations_.all | std::views::drop(before))
    by_name_.emplace(each.name, &each);
}

void Names::scan_project() {
  if (files_by_type_) return;
  files_by_type_.emplace();
  Path folder = root_.empty() ? assembly_of(first_file_->path.parent()) : root_;
  if (folder.empty()) folder = first_file_->path.parent();
  for (const Path& path : files_->find_files(folder, "*.cs")) {
    const FileRef file = files_->load(path).value_or(nullptr);
    if (!file) continue;
    for (const std::string_view keyword : {"struct", "class", "record", "enum", "interface"}) {
      for (const std::string_view name : words_after(keyword, file->text()))
        files_by_type_->emplace(name, path);
    }
    if (std::ranges::contains(words_after("global", file->text()), "using")) add_file(path);
  }
}

/// The nearest folder with a project file, or empty.
const Path& Names::assembly_of(const Path& folder) {
  const auto [entry, is_new] = assemblies_.try_emplace(folder);
  if (!is_new) return entry->second;
  const auto is_project = [](const disk::Entry& each) {
    return is_one_of(each.path.extension(), {"csproj", "asmdef"});
  };
  if (std::ranges::any_of(disk::list(folder).entries, is_project)) {
    entry->second = folder;
  } else if (folder != root_ && folder != folder.parent()) {
    entry->second = assembly_of(folder.parent());
  }
  return entry->second;
}

std::vector<const Declaration*> Names::types_in(const ParsedHost& file) const {
  std::vector<const Declaration*> types;
  for (const Declaration& each : declarations_.all) {
    if (each.kind == Wanted::type && each.scope->file == &file) types.push_back(&each);
  }
  return types;
}

Result<Meaning> Names::whole_of(const Declaration& type) {
  Meaning alone{type.name, {&type}};
  if (!is_partial(&type)) return alone;
  return declared(type.name, Wanted::type, *type.scope->file).transform([&](const std::optional<Meaning>& all) {
    return all.value_or(alone);
  });
}

Names::Found Names::declared(const QualifiedName& name, Wanted wanted, const ParsedHost& from) {
  if (wanted == Wanted::type && library_type(name)) return Meaning{name};
  const auto known = [&] {
    const auto [first, last] = by_name_.equal_range(name);
    std::vector<const Declaration*> parts{std::from_range,
                                          std::ranges::subrange{first, last} | std::views::values};
    std::erase_if(parts, [wanted](const Declaration* each) { return each->kind != wanted; });
    return parts;
  };
  Meaning meaning{name, known()};
  const auto is_settled = [&from](const Declaration* each) {
    return each->scope->file == &from && !is_partial(each) && !each->is_conditional;
  };
  if (std::ranges::any_of(meaning.parts, is_settled)) {
    std::erase_if(meaning.parts, [&from](const Declaration* each) { return each->scope->file != &from; });
  } else {
    scan_project();
    // A constant is in a file that declares its type.
    if (wanted == Wanted::constant && name.size() < 2) return std::nullopt;
    const auto [first, last] =
        files_by_type_->equal_range(name[name.size() - (wanted == Wanted::type ? 1 : 2)]);
    for (const auto& each : std::ranges::subrange{first, last}) add_file(each.second);
    meaning.parts = known();
    const auto is_foreign = [&](const Declaration* each) {
      return assembly_of(each->scope->file->path.parent()) != assembly_of(from.path.parent());
    };
    const bool are_foreign = std::ranges::all_of(meaning.parts, is_foreign);
    if (!are_foreign) std::erase_if(meaning.parts, is_foreign);
    meaning.may_be_absent = are_foreign || std::ranges::all_of(meaning.parts, &Declaration::is_conditional);
  }
  if (meaning.parts.empty()) return std::nullopt;
  if (meaning.parts.size() > 1 && !std::ranges::all_of(meaning.parts, is_partial))
    return fail("a name could mean {} or {}", meaning.parts[0]->describe(), meaning.parts[1]->describe());
  return meaning;
}

/// Namespaces need no declaration here, so only the end of the path has to be found.
Names::Found Names::member_of(QualifiedName owner, const Query& query) {
  owner.append_range(query.path);
  Found found = declared(owner, query.wanted, *query.from);
  if (!found || *found || owner.size() == 1) return found;
  Query last = query;
  last.path = {owner.back()};
  owner.pop_back();
  return inherited_by(owner, last);
}

Names::Found Names::inherited_by(const QualifiedName& owner, const Query& query) {
  const std::optional<Meaning> type = declared(owner, Wanted::type, *query.from).value_or(std::nullopt);
  if (!type || !open_classes_.insert(owner).second) return std::nullopt;
  Found found = std::nullopt;
  for (const Declaration* part : type->parts) {
    const HostNode base = part->node.child("base_list").first();
    if (!base || part->node.kind() != "class_declaration" || !found || *found) continue;
    // One that is not found, such as MonoBehaviour, is taken to have nothing of that name.
    const HostNode name = base.kind() == "generic_name" ? base.first() : base;
    if (const Result<Meaning> parent = resolve(*part->scope->parent, name, Wanted::type, *query.budget))
      found = query.budget->spend_on([&] { return member_of(parent->name, query); });
  }
  open_classes_.erase(owner);
  return found;
}

Names::Found Names::through(const Using& directive, const Scope& scope, Query query) {
  const bool is_alias = !directive.alias.empty();
  if (is_alias && directive.alias != query.path.front()) return std::nullopt;
  if (is_alias && (directive.is_conditional || directive.target.empty()))
    return fail("the alias '{}' at {} {}", directive.alias, directive.written.place(),
                directive.is_conditional ? "depends on an #if" : "is not of plain data");
  if (directive.target.empty()) return std::nullopt;
  QualifiedName path = directive.target;
  path.append_range(query.path | std::views::drop(is_alias ? 1 : 0));
  query.path = std::move(path);
  Found found = query.budget->spend_on([&] { return look_outward(scope, query, &scope); });
  if (is_alias && found && !*found) return fail("the layout of {} is not known", join(query.path, "."));
  if (found && *found && directive.is_conditional) {
    return fail("'{}' is found through the using at {}, which depends on an #if: write it with its namespace",
                query.path.back(), directive.written.place());
  }
  return found;
}

Names::Found Names::through_usings(const Scope& scope, const Query& query) {
  std::vector<Using> usings = scope.usings;
  if (scope.parent == nullptr) {
    scan_project();
    for (const Using& global : declarations_.global_usings) {
      if (assembly_of(global.written.file->path.parent()) == assembly_of(scope.file->path.parent()))
        usings.push_back(global);
    }
    usings.push_back({.target = {"System"}});  // the SDK's projects have it unasked
  }
  if (std::ranges::contains(usings, query.path.front(), &Using::alias))
    std::erase_if(usings, [](const Using& each) { return each.alias.empty(); });
  std::optional<Meaning> meaning;
  for (const Using& directive : usings) {
    Found found = through(directive, scope, query);
    if (!found) return found;
    if (*found && meaning && meaning->name != (*found)->name) return ambiguous(*meaning, **found);
    if (*found) meaning = *found;
  }
  return meaning;
}

/// The directives of one scope do not see each other.
Names::Found Names::look_outward(const Scope& scope, const Query& query, const Scope* without_usings) {
  if (query.path.front().empty()) {
    Query rest = query;
    rest.path.erase(rest.path.begin());
    return member_of({}, rest);
  }
  std::optional<Meaning> possible;
  for (const Scope* each = &scope; each != nullptr; each = each->parent) {
    if (has_type_parameter(each->type, query.path.front()))
      return fail("'{}' is a type parameter, and generics are not read", query.path.front());
    for (const bool is_imported : {false, true}) {
      if (is_imported && each == without_usings) continue;
      Found found = is_imported ? through_usings(*each, query) : member_of(each->name, query);
      if (!found) return found;
      if (!*found) continue;
      if (possible && possible->name != (*found)->name) return ambiguous(*possible, **found);
      if (!(*found)->may_be_absent) return found;
      possible = *found;
    }
  }
  return possible;
}

Result<Meaning> Names::resolve(const Scope& scope, const HostNode& written, Wanted wanted,
                               ReadingBudget& budget) {
  const Query query{path_of(written), wanted, scope.file, &budget};
  const Found found =
      query.path.empty() ? Found{} : budget.spend_on([&] { return look_outward(scope, query); });
  if (!found) return fail("at {}, {}", HostSyntax{scope.file, written}.place(), found.error().message);
  if (*found) return **found;
  return fail("'{}' at {} is neither a {} of the project nor a known library's", excerpt_of(written),
              HostSyntax{scope.file, written}.place(), wanted == Wanted::type ? "type" : "constant");
}

}  // namespace core::csharp
