// The `#if` sections that decide what a use of a name means, though they need not spell it. In `s.w` they are
// those around the declaration of `s`, of its type, of the macros that gave either, and so on.
#pragma once

#include <map>
#include <set>

#include "core/ide/rename/builds.hpp"
#include "core/sema/body.hpp"

namespace core::renaming {

/// Each is the choices that would lead one section into another branch.
using Alternatives = std::vector<std::vector<Choice>>;

/// How many branches a rename reads although no use is known to depend on them.
inline constexpr std::size_t max_swept_branches = 128;

struct Dependence {
  /// A hash of the declarations outside its function that it rests on. Uses that agree in it change alike.
  std::size_t chain = 0;
  Alternatives alternatives;
};

/// For one build.
class Dependences {
 public:
  Dependences(const Declarations& source, BuildReader& reader) : source_(&source), reader_(&reader) {}

  Dependence of(TokenIndex use);
  /// Those of any section, from the main file on, until there are `max_swept_branches`.
  Alternatives first_alternatives();
  [[nodiscard]] bool is_skipped(const Choice& choice);

 private:
  using Sections = std::vector<const IfSection*>;
  struct Search {
    SourceRange function;  // that has the use
    std::vector<TokenIndex> to_follow;
    std::set<TokenIndex> followed;
    std::set<std::string_view> macros;
    Sections sections;
    std::size_t chain = 0;
  };

  void follow(TokenIndex token, Search& search);
  void follow_declaration(const Symbol& symbol, Search& search);
  void follow_macro(std::string_view name, Search& search);
  void add_place(TokenIndex token, Search& search);
  void add_includes_of(const Path& path, Search& search);
  void add_around(const SourceRange& place, Search& search);
  const std::vector<WrittenFile::Declaring>& declaring(std::string_view name);
  void add_alternatives(const IfSection& section, Alternatives& out);

  const Declarations* source_;
  BuildReader* reader_;
  std::map<std::string_view, std::vector<WrittenFile::Declaring>> declaring_;
  std::map<Path, std::set<SourceOffset>> skipped_;  // the directives of the branches that were never taken
};

}  // namespace core::renaming
