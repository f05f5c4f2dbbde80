// What a name means, by the C# specification's "Namespace and type names". A file does not say where its types
// come from, so the project's other files are scanned for the words that declare one, and only those that may
// have the name are parsed.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "core/host/csharp/csharp_declarations.hpp"

namespace core::csharp {

struct Meaning {
  QualifiedName name;
  std::vector<const Declaration*> parts;  // several of a partial type; none of a library's
  bool may_be_absent = false;  // it is under an #if, or in an assembly that this one may not refer to
};

class Names {
 public:
  Names(HostInputs& files, const ParsedHost& file, const Path& root);

  [[nodiscard]] std::vector<const Declaration*> types_in(const ParsedHost& file) const;
  /// With the other parts, if it is partial.
  Result<Meaning> whole_of(const Declaration& type);
  Result<Meaning> resolve(const Scope& scope, const HostNode& written, Wanted wanted, ReadingBudget& budget);

 private:
  using Found = Result<std::optional<Meaning>>;

  struct Query {
    QualifiedName path;
    Wanted wanted = Wanted::type;
    const ParsedHost* from = nullptr;
    ReadingBudget* budget = nullptr;
  };

  void add_file(const Path& path);
  void scan_project();
  const Path& assembly_of(const Path& folder);
  Found declared(const QualifiedName& name, Wanted wanted, const ParsedHost& from);
  Found member_of(QualifiedName owner, const Query& query);
  Found inherited_by(const QualifiedName& owner, const Query& query);
  Found look_outward(const Scope& scope, const Query& query, const Scope* without_usings = nullptr);
  Found through_usings(const Scope& scope, const Query& query);
  Found through(const Using& directive, const Scope& scope, Query query);

  HostInputs* files_;
  const ParsedHost* first_file_;
  Path root_;
  Declarations declarations_;
  std::multimap<QualifiedName, const Declaration*> by_name_;
  PathSet added_;
  std::optional<std::multimap<std::string, Path>> files_by_type_;  // empty until the project has been scanned
  std::map<Path, Path> assemblies_;
  std::set<QualifiedName> open_classes_;  // whose bases are being searched
};

}  // namespace core::csharp
