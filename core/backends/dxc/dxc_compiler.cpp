#include "core/backends/dxc/dxc_compiler.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <sstream>

#include "core/backends/dxc/dxc_dialects.hpp"
#include "core/backends/dxc/dxc_flags.hpp"
#include "core/backends/dxc/dxc_output.hpp"
#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/reflect.hpp"
#include "core/backends/spirv/spirv_input.hpp"
#include "core/base/text.hpp"
#include "core/bindings/dxc_errors.hpp"

namespace core {
namespace {

class DxcCompilation {
 public:
  DxcCompilation(const CompileRequest& request, DxcSourceTraits traits, const DxcRunner& run)
      : request_(&request), run_(&run), dialect_(usual_dialect(request)), traits_(traits) {}

  CompileResult compile() {
    const std::vector<EntryPoint>& entries = request_->entry_points;
    for (const EntryPoint& entry : entries) {
      if (stands_alone(entry)) build(&entry);
    }
    if (entries.empty() || !std::ranges::all_of(entries, stands_alone)) build(nullptr);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_for_vulkan() const { return request_->target == Target::vulkan; }
  [[nodiscard]] auto real_path() const {
    return [this](const Path& name) { return source_of_copy(name, *request_); };
  }

  void give_up(std::string_view why) { result_.messages.push_back(dxc_failure(why)); }

  /// Gives its exit status.
  Result<int> run(const EntryPoint* entry, const DxcDialect& dialect, bool to_spirv, const DxcFlags& more) {
    DxcFlags arguments = dxc_flags(*request_, entry, to_spirv, dialect);
    arguments.append_range(more);
    arguments.emplace_back(dxc_main_file);
    last_ = {};
    return (*run_)(arguments).transform([this](DxcRun outcome) {
      last_ = std::move(outcome);
      return last_.status;
    });
  }

  [[nodiscard]] std::vector<std::uint32_t> module() const {
    return spirv::words_of_file(last_.code).value_or(std::vector<std::uint32_t>{});
  }

  [[nodiscard]] bool generates() const { return request_->goal == CompileGoal::generate; }

  /// What keeps DXC from complaining of the way in which we call it.
  [[nodiscard]] DxcFlags checking_flags(const EntryPoint* entry) const {
    DxcFlags more;
    // -fcgl stops before the optimiser.
    if (!generates()) more.emplace_back("-fcgl");
    // On D3D, DXC warns of each `vk::` attribute.
    if (traits_.has_vulkan_scope && !is_for_vulkan()) more.emplace_back("-Wno-ignored-attributes");
    // It warns of payload qualifiers under the model that we chose.
    if (entry == nullptr && !request_->conventions.shader_model)
      more.emplace_back("-Wno-payload-access-qualifier");
    // SPIR-V without an entry point is never valid.
    const auto is_in_library = [](const EntryPoint& each) { return each.stage >= Stage::ray_generation; };
    if (entry == nullptr && is_for_vulkan() && std::ranges::none_of(request_->entry_points, is_in_library))
      more.emplace_back("-Vd");
    return more;
  }

  Result<DxcAttempt> attempt(const EntryPoint* entry, const DxcDialect& dialect) {
    return run(entry, dialect, is_for_vulkan(), checking_flags(entry)).transform([&](int status) {
      std::istringstream errors{last_.errors};
      auto [messages, failed_validation] = dxc_diagnostics(errors, real_path());
      for (CompilerMessage& message : messages) {
        const bool is_validators = failed_validation && message.kind == ProblemKind::error;
        if (entry != nullptr && (message.path.empty() || is_validators)) message.subject = entry->name;
      }
      return DxcAttempt{dialect, status, std::move(messages), failed_validation};
    });
  }

  /// Later entry points keep the dialect that it finds, since a build has one for a file.
  DxcAttempt under_best_dialect(const EntryPoint* entry, DxcAttempt failed) {
    const CompilerMessage error = *failed.first_error();
    const auto is_that_error = [&error](const CompilerMessage& each) { return is_same_error(each, error); };
    // Registers and sizes are the same in every dialect, and an entry point meets the errors of the one before.
    if (dxc_error_of(error).fault != DxcFault::other || std::ranges::any_of(result_.messages, is_that_error))
      return failed;
    DxcAttempt best = best_attempt(std::move(failed), *request_, [&](const DxcDialect& dialect) {
      return attempt(entry, dialect).value_or(DxcAttempt{dialect, -1});
    });
    if (best.dialect != dialect_) result_.messages.push_back(dialect_note(error, dialect_, best.dialect));
    dialect_ = best.dialect;
    return best;
  }

  void build(const EntryPoint* entry) {
    Result<DxcAttempt> outcome = attempt(entry, dialect_);
    if (!outcome) return give_up(outcome.error().message);
    if (outcome->status != 0 && outcome->first_error() == nullptr) {
      const std::string first_line = last_.errors.substr(0, last_.errors.find('\n'));
      return give_up(
          fmt::format("exit status {}{}{}", outcome->status, first_line.empty() ? "" : ": ", trim(first_line)));
    }
    if (outcome->status != 0) outcome = under_best_dialect(entry, std::move(*outcome));
    result_.messages.append_range(outcome->messages);
    // A library's resources are those of all its entry points.
    if (generates() && entry != nullptr) learn_use(*entry, *outcome);
  }

  /// Also of an entry point that DXC refused for its resources, since their use shows the cause.
  void learn_use(const EntryPoint& entry, const DxcAttempt& outcome) {
    const bool has_code =
        outcome.status == 0 || (outcome.failed_validation && run(&entry, dialect_, false, {"-Vd"}) == 0);
    // There is no DXIL with an overlap, but SPIR-V allows one. Its slots are not D3D's.
    const bool has_stand_in = !has_code && !traits_.asks_for_spirv &&
                              dxc_error_of(*outcome.first_error()).fault == DxcFault::overlap &&
                              run(&entry, dialect_, true, {}) == 0;
    if (!has_code && !has_stand_in) return;
    const auto kept = kept_resources(is_for_vulkan() || has_stand_in);
    if (!kept) return;
    if (has_code) add_slots(entry, *kept);
    add_use(entry, *kept);
  }

  /// By the last run.
  [[nodiscard]] std::optional<std::vector<CompiledResource>> kept_resources(bool in_spirv) const {
    if (!in_spirv) {
      std::istringstream listing{last_.code};
      return dxc_bindings(listing);
    }
    auto reflected = spirv::reflect(module());
    if (!reflected) return std::nullopt;
    std::erase_if(*reflected,
                  [](const CompiledResource& each) { return each.kind == ResourceKind::buffer_reference; });
    return std::move(*reflected);
  }

  void add_slots(const EntryPoint& entry, const std::vector<CompiledResource>& kept) {
    if (!result_.resources) result_.resources.emplace();
    for (const CompiledResource& resource : kept)
      result_.resources->push_back({.name = resource.name, .entry_point = entry.name, .slot = resource.slot});
  }

  void add_use(const EntryPoint& entry, const std::vector<CompiledResource>& kept) {
    EntryUsage usage{.name = entry.name, .stage = entry.stage, .is_traced = false};
    usage.resources.assign_range(kept | std::views::transform(&CompiledResource::name));
    // With -spirv, a shader that asks for it would be traced through other code than D3D runs.
    if (is_for_vulkan() || !traits_.asks_for_spirv || request_->listing) trace(entry, usage);
    if (!result_.usage) result_.usage.emplace();
    result_.usage->push_back(std::move(usage));
  }

  /// What goes wrong here is about SPIR-V, and no verdict on the shader.
  void trace(const EntryPoint& entry, EntryUsage& usage) {
    static const DxcFlags with_lines{"-fcgl", "-fspv-debug=line"};
    if (run(&entry, dialect_, true, with_lines) != 0) return;
    CompileResult traced;
    add_module_facts(traced, module(), *request_, real_path());
    if (!result_.listing) result_.listing = std::move(traced.listing);
    if (!traced.usage) return;
    usage.is_traced = true;
    for (Access& access : traced.usage->front().accesses) {
      // The entry point's own code is in a function that a wrapper calls.
      if (access.function.starts_with("src.")) access.function.erase(0, 4);
    }
    // Unoptimised code still has what the optimiser drops.
    std::ranges::copy_if(
        traced.usage->front().accesses, std::back_inserter(usage.accesses), [&usage](const Access& access) {
          return access.resource.empty() || std::ranges::contains(usage.resources, access.resource);
        });
  }

  const CompileRequest* request_;
  const DxcRunner* run_;
  DxcDialect dialect_;
  DxcSourceTraits traits_;
  DxcRun last_;
  CompileResult result_{.is_from_dxc = true};
};

}  // namespace

CompileResult compile_with_dxc(const CompileRequest& request, const DxcSources& sources, const DxcRunner& run) {
  return DxcCompilation{request, sources.traits, run}.compile();
}

CompilerMessage dxc_failure(std::string_view why) {
  return {.kind = ProblemKind::compiler_failed,
          .text = fmt::format("DXC failed, so compile errors are not checked: {}", why)};
}

}  // namespace core
