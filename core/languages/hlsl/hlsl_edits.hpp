#pragma once

#include "core/languages/edit_spelling.hpp"

namespace core {

/// For HLSL, and for the languages that grew out of it.
class HlslSpelling final : public EditSpelling {
 public:
  /// `half_name` is the name of a float that has 16 bits whatever the flags.
  explicit HlslSpelling(std::string_view half_name) : half_name_(half_name) {}

  [[nodiscard]] std::string filler_name(const Type& filler, const Declarations& source) const override;
  [[nodiscard]] std::optional<OffsetSyntax> offset_syntax(const StructUse& use, const Declarations& source,
                                                          Target target) const override;

 private:
  std::string_view half_name_;
};

}  // namespace core
