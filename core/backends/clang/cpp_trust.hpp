#pragma once

#include <limits>
#include <map>
#include <string>
#include <tuple>

#include "core/backends/clang/cpp_conditions.hpp"
#include "core/backends/clang/cpp_switches.hpp"

namespace core::clang {

/// Clang recovers from an error by guessing: an unknown type becomes `int`, and an unknown base, alignment or
/// member is dropped. This tells the declarations that a guess may have touched from those that are still
/// right.
class Trust {
 public:
  Trust(const CppUnit& unit, const CppCommand& command, CppProject& project)
      : unit_(&unit),
        library_(&unit.library()),
        conditions_(unit, command),
        switches_(unit, command, project) {}

  /// Why a declaration, or an alias or a constant that it names, cannot be trusted, or empty. The records that
  /// it holds are for the caller to ask about.
  std::string doubt_about(Cursor declaration);
  /// The same for a variable or a field whose value does not matter.
  std::string doubt_about_type_of(Cursor variable);
  /// Whether an error or a condition has been a reason for doubt, which more headers might take away.
  [[nodiscard]] bool has_doubted_text() const { return has_doubted_text_; }

 private:
  struct Stretch {
    Place begin;
    unsigned end = 0;
  };

  [[nodiscard]] Stretch stretch_of(Cursor cursor) const;
  [[nodiscard]] Stretch statement_of(Cursor declaration) const;
  [[nodiscard]] bool is_harmless(const Diagnostic& error, Cursor record) const;
  [[nodiscard]] std::string error_in(Cursor declaration, const Stretch& statement) const;
  std::string condition_in(Cursor declaration, Stretch statement);
  std::string doubt_about_text(Cursor declaration, const Stretch& statement);
  std::string doubt_about_names_in(Cursor cursor, bool is_measured,
                                   unsigned end = std::numeric_limits<unsigned>::max());

  const CppUnit* unit_;
  const Library* library_;
  Conditions conditions_;
  LayoutSwitches switches_;
  bool has_doubted_text_ = false;
  std::map<std::tuple<Handle, unsigned, CursorKind>, std::string> known_;
};

}  // namespace core::clang
