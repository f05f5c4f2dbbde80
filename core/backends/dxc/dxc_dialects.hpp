// Most projects do not state their shader model, their version of HLSL or -Gec. When DXC refuses a file under
// our defaults, the fault may be ours, so it is tried under the others.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/backends/dxc/dxc_flags.hpp"

namespace core {

/// One run of DXC.
struct DxcAttempt {
  DxcDialect dialect;
  int status = 0;
  std::vector<CompilerMessage> messages;
  bool failed_validation = false;  // so that all before the validator went well

  [[nodiscard]] const CompilerMessage* first_error() const;
};

using DxcAttempter = std::function<DxcAttempt(const DxcDialect&)>;

/// The attempt that gets furthest, which may be `failed`. Only what the project leaves open is varied.
DxcAttempt best_attempt(DxcAttempt failed, const CompileRequest& request, const DxcAttempter& attempt);

/// Says that `chosen` was needed to cure `error`, and how to state it.
CompilerMessage dialect_note(CompilerMessage error, const DxcDialect& usual, const DxcDialect& chosen);

/// The words of an error can name the shader model, so its place counts where it has one.
bool is_same_error(const CompilerMessage& a, const CompilerMessage& b);

}  // namespace core
