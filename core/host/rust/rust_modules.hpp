// What a path means, by Rust's rules of modules and `use`. Files are read as paths lead to them. Nothing
// decides a `cfg`, so a name that one could change has no meaning.
#pragma once

#include <optional>
#include <set>

#include "core/host/rust/cargo_manifest.hpp"
#include "core/host/rust/rust_items.hpp"

namespace core::rust {

/// Rust keeps these apart, so a constant and a type may have one name.
enum class Namespace : std::uint8_t { types, values };

struct Meaning {
  const Item* item = nullptr;
  std::string variant;  // of the enum in `item`
  const Scope* module = nullptr;
  QualifiedName external;  // in a crate that we do not read; one name for a primitive type or the prelude's

  bool operator==(const Meaning&) const = default;
};

class Modules {
 public:
  Modules(HostInputs& files, Manifests& manifests) : files_(&files), manifests_(&manifests) {}

  /// With its place in its crate, which is found from the folders above it.
  Result<const Scope*> module_in(const Path& path);
  [[nodiscard]] std::vector<const Item*> types_in(const ParsedHost& file) const;
  Result<Meaning> resolve(const Scope& scope, const QualifiedName& path, Namespace space,
                          ReadingBudget& budget);

 private:
  using Found = Result<std::optional<Meaning>>;

  /// One name, on its way through glob imports.
  struct Query {
    std::string name;
    Namespace space = Namespace::types;
    ReadingBudget* budget = nullptr;
    std::set<const Scope*> visited;
    const Item* opaque_glob = nullptr;  // one that may have the name too
  };

  Result<const Scope*> load(const Path& path, const Scope* parent, bool owns_folder);
  Result<const Scope*> module_of(const Item& item);
  Result<Meaning> resolve_first(const Scope& scope, Query query, bool may_be_crate);
  Result<Meaning> crate_named(const Scope& scope, const std::string& name);
  Result<Meaning> member_of(Meaning outer, Query query);
  Result<Meaning> meaning_of(const Item& item, const Query& query);
  Found find_in(const Scope& scope, const Scope& importer, Query& query);
  Found find_through(const Item& glob, Query& query);
  std::optional<Meaning> source_of(const Item& glob, ReadingBudget& budget);

  HostInputs* files_;
  Manifests* manifests_;
  std::deque<Scope> scopes_;
  std::map<Path, const Scope*> by_path_;
  std::map<const Item*, std::optional<Meaning>> globs_;  // empty for one that leads nowhere
  std::set<const Item*> open_imports_;                   // an import cannot lead through itself
  std::size_t skipped_imports_ = 0;
};

}  // namespace core::rust
