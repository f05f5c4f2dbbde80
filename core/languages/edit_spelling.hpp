// How a language writes the things that fixes add. What to add, and whether that is safe, is for core/fixes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/layout/struct_uses.hpp"
#include "core/model/text_edit.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// What must go with a non-uniform mark around an index.
struct MarkExtras {
  std::vector<TextEdit> edits;
  std::string_view extension;  // that every shader with the mark must enable
};

class EditSpelling {
 public:
  virtual ~EditSpelling() = default;

  /// The type of a member that fills a hole, which is a scalar or a vector.
  [[nodiscard]] virtual std::string filler_name(const Type& filler, const Declarations& source) const = 0;
  /// How offsets can be written for this struct on this target, if at all.
  [[nodiscard]] virtual std::optional<OffsetSyntax> offset_syntax(const StructUse& use,
                                                                  const Declarations& source,
                                                                  Target target) const = 0;
  /// An error if `reader`, which includes the struct, would refuse them.
  [[nodiscard]] virtual Result<void> check_takes_offsets(const Declarations& /*reader*/) const { return {}; }
  [[nodiscard]] virtual MarkExtras mark_extras(const SourceRange& /*index*/,
                                               const Declarations& /*source*/) const {
    return {};
  }
};

}  // namespace core
