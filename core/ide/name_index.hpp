// Joins the names that are written in a shader's files to their declarations: for definitions, highlights and
// references. What a name means is the Body's to say. This adds macros, and turns symbols into places.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/ide/macro_uses.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// What a name means. It outlives the reading that it came from, so it can be looked for in other shaders.
struct Referent {
  std::string name;
  Path path;
  SourceOffset offset = 0;  // of the name in its declaration; of several, in the one that defines it
  bool is_macro = false;

  bool operator==(const Referent&) const = default;
};

struct NameUse {
  SourceRange range;
  Referent referent;
  bool is_local = false;  // no other shader can name it
};

/// A call leads to the overload that it picks, or to each that it may pick when its arguments do not tell. A
/// built-in, and a name that does not resolve, lead nowhere. It costs nothing to make, and refers to
/// `declarations`.
class NameIndex {
 public:
  explicit NameIndex(const Declarations& declarations) : source_(&declarations) {}

  /// The declarations of the name at `offset`, or just before it.
  [[nodiscard]] std::vector<SourceRange> definitions_at(const SourceFile& file, SourceOffset offset) const;
  [[nodiscard]] std::vector<Referent> referents_at(const SourceFile& file, SourceOffset offset) const;
  /// Every place where it is written, in its declaration too: in any of the shader's files, or `only` in one.
  /// A place that is read many times, as a macro's argument can be, may repeat.
  [[nodiscard]] std::vector<SourceRange> occurrences_of(const Referent& referent,
                                                        const SourceFile* only = nullptr) const;
  /// Whether it is declared in a function, so that no other shader can name it.
  [[nodiscard]] bool is_local(const Referent& referent) const;
  /// Every name in `file` that leads to a declaration, once for each referent, in order. The first call goes
  /// through the whole shader, and later ones only through their file.
  std::vector<NameUse> names_in(const SourceFile& file);

 private:
  struct FileNames {
    std::vector<TokenIndex> code;
    std::vector<MacroUse> macros;
  };

  const Declarations* source_;
  std::optional<std::unordered_map<const SourceFile*, FileNames>> by_file_;
};

}  // namespace core
