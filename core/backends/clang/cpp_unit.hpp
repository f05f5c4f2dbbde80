// One C++ file, as libclang parsed it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/backends/clang/libclang.hpp"
#include "core/base/path.hpp"

namespace core::clang {

struct Diagnostic {
  Place place;
  std::string message;
};

struct MissingInclude {
  std::string name;
  Path includer;
};

class CppUnit {
 public:
  /// A file with errors is parsed to its end. Function bodies take as long again.
  static Result<CppUnit> parse(const Library& library, const Path& path, const std::vector<std::string>& flags,
                               bool with_bodies);

  [[nodiscard]] const Library& library() const { return *library_; }
  [[nodiscard]] Cursor root() const { return library_->cursor_of_unit(unit_.get()); }
  [[nodiscard]] const std::vector<Diagnostic>& errors() const { return errors_; }
  [[nodiscard]] const std::vector<MissingInclude>& missing_includes() const { return missing_; }
  /// Each once.
  [[nodiscard]] std::vector<Handle> files() const;
  /// As clang spells it.
  [[nodiscard]] Path path_of(Handle file) const;
  [[nodiscard]] std::string_view text_of(Handle file) const;
  /// `frame.h:12`.
  [[nodiscard]] std::string describe(const Place& place) const;

 private:
  CppUnit(const Library& library, Handle unit);

  const Library* library_;
  std::unique_ptr<void, void (*)(Handle)> unit_;
  std::vector<Diagnostic> errors_;
  std::vector<MissingInclude> missing_;
};

}  // namespace core::clang
