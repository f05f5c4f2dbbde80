#pragma once

#include <string>
#include <vector>

#include "core/backends/clang/cpp_trust.hpp"
#include "core/model/host.hpp"

namespace core::clang {

/// Finds types and variables by the end of their qualified names.
class Search {
 public:
  /// `path` is the file that the user named, which the unit must have read.
  Search(const CppUnit& unit, const Path& path, Trust& trust);

  HostAnswer answer(const std::string& wanted);
  /// Whether one was not found in a file with errors, which may have hidden it.
  [[nodiscard]] bool may_have_missed_a_name() const { return may_have_missed_a_name_; }

 private:
  struct Named {
    std::string name;  // after its namespaces, classes and functions, and `::` first of all
    Cursor cursor;

    [[nodiscard]] bool is_variable() const {
      return cursor.kind == CursorKind::variable || cursor.kind == CursorKind::field;
    }
  };

  void collect_names(const std::vector<Cursor>& children, bool is_in_record, const std::string& scope);
  [[nodiscard]] std::vector<Named> candidates_for(const std::string& wanted) const;
  [[nodiscard]] bool may_have_dropped(const std::string& wanted) const;
  [[nodiscard]] Place place_of(const Named& named) const;
  [[nodiscard]] bool is_scalar(Cursor variable) const;
  [[nodiscard]] HostAnswer absence_of(const std::string& wanted) const;

  const CppUnit* unit_;
  const Library* library_;
  Handle file_;
  Trust* trust_;
  std::vector<Named> names_;
  bool may_have_missed_a_name_ = false;
};

}  // namespace core::clang
