#include "core/host/rust/rust_modules.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/rust/rust_libraries.hpp"

namespace core::rust {
namespace {

auto items_named(const Scope& scope, std::string_view name) {
  const auto [first, last] = scope.items.equal_range(name);
  return std::ranges::subrange{first, last} | std::views::values;
}

const Scope& module_around(const Scope& scope) {
  const Scope* outer = &scope;
  while (!outer->is_module) outer = outer->parent;
  return *outer;
}

const Scope& crate_around(const Scope& scope) {
  const Scope* outer = &scope;
  while (outer->parent != nullptr) outer = outer->parent;
  return *outer;
}

bool is_visible(const Item& item, const Scope* importer) {
  while (importer != nullptr && importer != item.scope) importer = importer->parent;
  return item.is_public || importer != nullptr;
}

bool is_in(Namespace space, const Item& item) {
  return item.kind == ItemKind::import || (item.kind == ItemKind::constant) == (space == Namespace::values);
}

std::string place_of(const Item& item) { return HostSyntax{item.scope->file, item.identifier}.place(); }

}  // namespace

Result<const Scope*> Modules::load(const Path& path, const Scope* parent, bool owns_folder) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  return files_->parse(path).transform([&](const ParsedHost* file) {
    return by_path_[path] =
               &add_scopes(*file, parent, owns_folder ? path.parent() : path.parent() / path.stem(), scopes_);
  });
}

Result<const Scope*> Modules::module_in(const Path& path) {
  if (by_path_.contains(path) || is_one_of(path.name(), {"lib.rs", "main.rs"}))
    return load(path, nullptr, true);
  const bool is_mod_file = path.name() == "mod.rs";
  const Path folder = is_mod_file ? path.parent().parent() : path.parent();
  const std::string name{is_mod_file ? path.parent().name() : path.stem()};
  for (const Path& candidate : {folder / "mod.rs", folder.parent() / fmt::format("{}.rs", folder.name()),
                                folder / "lib.rs", folder / "main.rs"}) {
    const Result<FileRef> text = files_->load(candidate);
    if (folder == folder.parent() || !text || !(*text)->text().contains(name)) continue;
    const Scope* parent = module_in(candidate).value_or(nullptr);
    const auto declares_it = [](const Item& item) {
      return item.kind == ItemKind::module && item.body == nullptr &&
             find_attribute(item.attributes, "path") == nullptr;
    };
    if (parent != nullptr && std::ranges::any_of(items_named(*parent, name), declares_it))
      return load(path, parent, is_mod_file);
  }
  return load(path, nullptr, true);
}

Result<const Scope*> Modules::module_of(const Item& item) {
  if (item.body != nullptr) return item.body;
  const Scope& outer = *item.scope;
  if (const Attribute* path = find_attribute(item.attributes, "path")) {
    if (path->is_conditional) return fail("a cfg chooses the file of the module at {}", place_of(item));
    const Path folder = outer.name_in_file.empty() ? outer.file->path.parent() : outer.folder;
    return load(folder.follow(path->value.first().text()), &outer, true);
  }
  return load(outer.folder.follow(item.name + ".rs"), &outer, false)
      .or_else([&](const Error&) { return load(outer.folder.follow(item.name + "/mod.rs"), &outer, true); })
      .transform_error([&](const Error&) {
        return Error{
            fmt::format("the file of the module '{}' at {} cannot be read", item.name, place_of(item))};
      });
}

std::vector<const Item*> Modules::types_in(const ParsedHost& file) const {
  std::vector<const Item*> types;
  for (const Scope& scope : scopes_) {
    for (const Item& item : std::views::values(scope.items)) {
      if (scope.file == &file && item.kind <= ItemKind::in_macro) types.push_back(&item);
    }
  }
  return types;
}

Result<Meaning> Modules::resolve(const Scope& scope, const QualifiedName& path, Namespace space,
                                 ReadingBudget& budget) {
  const auto query_for = [&](std::size_t at) {
    return Query{path[at], at + 1 == path.size() ? space : Namespace::types, &budget};
  };
  return budget.spend_on([&] {
    const bool is_absolute = path.front().empty() && path.size() > 1;
    Result<Meaning> meaning =
        is_absolute ? crate_named(scope, path[1])
                    : resolve_first(scope, query_for(0), path.size() > 1 || !open_imports_.empty());
    for (std::size_t at = is_absolute ? 2 : 1; meaning && at < path.size(); ++at)
      meaning = member_of(std::move(*meaning), query_for(at));
    return meaning;
  });
}

Result<Meaning> Modules::resolve_first(const Scope& scope, Query query, bool may_be_crate) {
  if (query.name == "crate") return Meaning{.module = &crate_around(scope)};
  if (query.name == "self") return Meaning{.module = &module_around(scope)};
  if (query.name == "super") return member_of({.module = &module_around(scope)}, std::move(query));
  if (query.name == "Self" && !scope.self_type.empty())
    return resolve(*scope.parent, scope.self_type, Namespace::types, *query.budget);
  for (const Scope* each = &scope;; each = each->parent) {
    const Item* hiding = query.opaque_glob;
    const Found found = find_in(*each, *each, query);
    if (!found) return std::unexpected(found.error());
    if (*found && hiding != nullptr)
      return fail("the import at {} may have another '{}': import names one by one there", place_of(*hiding),
                  query.name);
    if (*found) return **found;
    if (each->is_module) break;
  }
  if (!may_be_crate) return Meaning{.external = {query.name}};
  for (const Item& item : items_named(crate_around(scope), query.name)) {
    if (item.node.kind() == "extern_crate_declaration") return crate_named(scope, item.target.back());
  }
  return crate_named(scope, query.name);
}

Result<Meaning> Modules::crate_named(const Scope& scope, const std::string& name) {
  const Dependency crate = manifests_->dependency(scope.file->path, name);
  if (crate.root_file.empty() || is_known_crate(crate.package)) return Meaning{.external = {crate.package}};
  return load(crate.root_file, nullptr, true).transform([](const Scope* root) {
    return Meaning{.module = root};
  });
}

Result<Meaning> Modules::member_of(Meaning outer, Query query) {
  if (!outer.external.empty()) {
    outer.external.push_back(query.name);
    return outer;
  }
  if (outer.module != nullptr && query.name == "super") {
    if (outer.module->parent == nullptr)
      return fail("no module was found that declares {}", outer.module->file->path.name());
    return Meaning{.module = &module_around(*outer.module->parent)};
  }
  const std::string name = query.name;
  const Scope& scope = outer.module != nullptr ? *outer.module : *outer.item->scope;
  if (outer.item != nullptr) query.name = outer.item->name + "::" + name;
  const Found found = find_in(scope, scope, query);
  if (!found) return std::unexpected(found.error());
  if (*found) return **found;
  if (outer.item != nullptr && outer.item->kind == ItemKind::enumeration)
    return Meaning{.item = outer.item, .variant = name};
  return fail("'{}' was not found in {}", query.name, scope.file->path.name());
}

Result<Meaning> Modules::meaning_of(const Item& item, const Query& query) {
  if (item.kind == ItemKind::module)
    return module_of(item).transform([](const Scope* each) { return Meaning{.module = each}; });
  if (item.kind != ItemKind::import) return Meaning{.item = &item};
  if (item.is_damaged) return fail("the import at {} has a syntax error", place_of(item));
  open_imports_.insert(&item);
  Result<Meaning> meaning = resolve(*item.scope, item.target, query.space, *query.budget);
  open_imports_.erase(&item);
  return meaning;
}

Modules::Found Modules::find_in(const Scope& scope, const Scope& importer, Query& query) {
  if (!query.visited.insert(&scope).second) return std::nullopt;
  std::vector<const Item*> items;
  for (const Item& item : items_named(scope, query.name)) {
    if (open_imports_.contains(&item)) {
      ++skipped_imports_;
    } else if (is_in(query.space, item)) {
      items.push_back(&item);
    }
  }
  // Beside a definition, an import of that name can only be of a function or a macro.
  const auto is_import = [](const Item* item) { return item->kind == ItemKind::import; };
  if (std::ranges::any_of(items, [&](const Item* item) { return !is_import(item) && !item->is_conditional(); }))
    std::erase_if(items, is_import);
  if (std::ranges::all_of(items, &Item::is_conditional)) {
    for (const Item& glob : items_named(scope, "*")) items.push_back(&glob);
  }
  std::optional<Meaning> meaning;
  const Item* source = nullptr;
  for (const Item* item : items) {
    if (!is_visible(*item, &importer)) continue;
    Found found = item->name == "*" ? find_through(*item, query) : Found{meaning_of(*item, query)};
    if (!found) return found;
    if (!*found) continue;
    if (meaning && meaning != *found)
      return fail("'{}' could mean what is at {} or what is at {}", query.name, place_of(*source),
                  place_of(*item));
    meaning = *found;
    source = item;
  }
  return meaning;
}

std::optional<Meaning> Modules::source_of(const Item& glob, ReadingBudget& budget) {
  if (const auto known = globs_.find(&glob); known != globs_.end()) return known->second;
  const std::size_t skipped = skipped_imports_;
  const Result<Meaning> found = meaning_of(glob, {.budget = &budget});
  const std::optional<Meaning> source = found ? std::optional{*found} : std::nullopt;
  // Later, an import that is open now may lead elsewhere.
  if (skipped == skipped_imports_) globs_[&glob] = source;
  return source;
}

Modules::Found Modules::find_through(const Item& glob, Query& query) {
  if (open_imports_.contains(&glob)) return std::nullopt;
  std::optional<Meaning> source = source_of(glob, *query.budget);
  if (source && source->module != nullptr)
    return query.budget->spend_on([&] { return find_in(*source->module, *glob.scope, query); });
  if (source && source->item != nullptr) return std::nullopt;  // the variants of an enum
  if (source) source->external.push_back(query.name);
  if (source && is_library_item(source->external)) return source;
  query.opaque_glob = &glob;
  return std::nullopt;
}

}  // namespace core::rust
