#pragma once

#include "core/backends/spirv/repack.hpp"
#include "tests/support/spirv_modules.hpp"

namespace tests {

inline core::Result<core::spirv::Repacked> try_repack(const Words& module, std::string_view name,
                                                      std::string_view packing) {
  return core::spirv::repack(module, name,
                             *std::ranges::find(core::packing_choices(), packing, &core::PackingChoice::name));
}

/// An error, or a result that is not valid as a whole, fails the test.
inline core::spirv::Repacked repacked(const Words& module, std::string_view name, std::string_view packing) {
  core::Result<core::spirv::Repacked> result = try_repack(module, name, packing);
  if (!result) FAIL(result.error().message);
  if (const std::string complaint = validator_complaint(result->words); !complaint.empty()) FAIL(complaint);
  return std::move(*result);
}

inline std::string repack_error(const Words& module, std::string_view name, std::string_view packing) {
  const core::Result<core::spirv::Repacked> result = try_repack(module, name, packing);
  REQUIRE(!result);
  return result.error().message;
}

}  // namespace tests
