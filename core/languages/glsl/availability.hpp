// Which stages, versions and extensions have each of GLSL's built-ins.
#pragma once

#include <array>

#include "core/languages/vocabulary.hpp"

namespace core {

/// In the order of their bits in availability.inc.
inline constexpr auto glsl_versions = std::to_array<GlslVersion>({{110},
                                                                  {120},
                                                                  {130},
                                                                  {140},
                                                                  {150},
                                                                  {330},
                                                                  {400},
                                                                  {410},
                                                                  {420},
                                                                  {430},
                                                                  {440},
                                                                  {450},
                                                                  {460},
                                                                  {460, false, true},
                                                                  {100, true},
                                                                  {300, true},
                                                                  {310, true},
                                                                  {320, true}});

/// What one shader has asked for.
class GlslFeatures {
 public:
  explicit GlslFeatures(const Surroundings& here);

  [[nodiscard]] const GlslVersion& version() const { return version_; }
  [[nodiscard]] bool is_at_least(unsigned desktop, unsigned es) const {
    return version_.number >= (version_.es ? es : desktop);
  }
  /// Whether an extension is on whose name has any of these parts.
  [[nodiscard]] bool enables_any(std::initializer_list<std::string_view> parts) const;
  [[nodiscard]] bool has_builtin(std::string_view name) const;

 private:
  [[nodiscard]] bool enables(std::string_view extension) const;
  [[nodiscard]] bool has_unlisted_type(std::string_view name) const;

  Surroundings here_;
  GlslVersion version_;
  std::vector<std::string_view> extensions_;
  bool enables_all_ = false;
};

}  // namespace core
