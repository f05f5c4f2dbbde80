#include "core/backends/dxc/dxc_dialects.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"

namespace core {
namespace {

bool has_same_error(const DxcAttempt& attempt, const CompilerMessage& error) {
  return std::ranges::any_of(attempt.messages,
                             [&error](const CompilerMessage& each) { return is_same_error(each, error); });
}

bool has_only_errors_of(const DxcAttempt& one, const DxcAttempt& other) {
  return std::ranges::all_of(one.messages, [&other](const CompilerMessage& each) {
    return each.kind != ProblemKind::error || has_same_error(other, each);
  });
}

/// A file may also have a true error, so fewer errors and no new one count too.
bool gets_further(const DxcAttempt& attempt, const DxcAttempt& best) {
  if (attempt.status == 0) return true;
  if (attempt.first_error() == nullptr) return false;
  if (attempt.failed_validation != best.failed_validation) return attempt.failed_validation;
  return has_only_errors_of(attempt, best) && !has_only_errors_of(best, attempt);
}

/// It stops at a success, so that the last run of DXC is that of `best`.
struct DialectSearch {
  DxcAttempt best;
  const DxcAttempter* attempt;

  void consider(const DxcDialect& dialect) {
    if (best.status == 0 || dialect == best.dialect) return;
    DxcAttempt other = (*attempt)(dialect);
    if (gets_further(other, best)) best = std::move(other);
  }

  void vary_language(const CompileRequest& request) {
    const std::vector<std::string>& flags = request.dxc->flags;
    if (best.failed_validation || std::ranges::contains(flags, "-Gec")) return;
    const auto stated = request.conventions.hlsl_version;
    if (!stated && !best.dialect.adds_compatibility) consider({2018, best.dialect.shader_model});
    if (stated.value_or(2016) == 2016 && !std::ranges::contains(flags, "-Ges"))
      consider({2016, best.dialect.shader_model, true});
  }

  [[nodiscard]] DxcDialect with_model(unsigned model) const {
    return {best.dialect.hlsl_version, model, best.dialect.adds_compatibility};
  }

  /// Most errors are true ones, so one run under the newest model says whether the others are worth theirs.
  void vary_model() {
    constexpr unsigned after_default = 7;
    for (unsigned newest = 9; newest >= after_default && best.status != 0; --newest) {
      const DxcAttempt probe = (*attempt)(with_model(newest));
      if (gets_further(probe, best)) {
        for (unsigned model = after_default; model <= newest; ++model) consider(with_model(model));
        break;
      }
      // Otherwise it failed for a reason of its own, such as a model that this DXC lacks.
      if (has_same_error(probe, *best.first_error())) break;
    }
    // 6.6 took the names of the descriptor heaps.
    if (!best.failed_validation) consider(with_model(5));
  }
};

}  // namespace

const CompilerMessage* DxcAttempt::first_error() const {
  const auto found = std::ranges::find(messages, ProblemKind::error, &CompilerMessage::kind);
  return found == messages.end() ? nullptr : &*found;
}

bool is_same_error(const CompilerMessage& a, const CompilerMessage& b) {
  return std::tie(a.kind, a.path, a.line, a.column) == std::tie(b.kind, b.path, b.line, b.column) &&
         (a.column != 0 || a.text == b.text);
}

DxcAttempt best_attempt(DxcAttempt failed, const CompileRequest& request, const DxcAttempter& attempt) {
  DialectSearch search{std::move(failed), &attempt};
  search.vary_language(request);
  if (!request.conventions.shader_model) search.vary_model();
  return std::move(search.best);
}

CompilerMessage dialect_note(CompilerMessage error, const DxcDialect& usual, const DxcDialect& chosen) {
  std::vector<std::string> choices;
  std::vector<std::string_view> settings;
  if (chosen.adds_compatibility) {
    choices.emplace_back("-Gec");
    settings.emplace_back(R"("dxcFlags")");
  } else if (chosen.hlsl_version != usual.hlsl_version) {
    choices.push_back(fmt::format("HLSL {}", chosen.hlsl_version));
    settings.emplace_back(R"("conventions.hlslVersion")");
  }
  if (chosen.shader_model != usual.shader_model) {
    choices.push_back(fmt::format("shader model 6.{}", chosen.shader_model));
    settings.emplace_back(R"("conventions.shaderModel")");
  }
  error.kind = ProblemKind::checks_limited;
  error.text = fmt::format(
      "this file is checked with {}, or DXC would say: {}. Set {} in shadelens.json to what your build uses",
      join(choices, " and "), error.text.substr(0, error.text.find_last_not_of('.') + 1),
      join(settings, " and "));
  return error;
}

}  // namespace core
