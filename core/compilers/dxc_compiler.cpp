#include "core/compilers/dxc_compiler.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/base/text.hpp"
#include "core/compilers/dxc_flags.hpp"
#include "core/compilers/dxc_output.hpp"
#include "core/compilers/dxc_sources.hpp"
#include "core/compilers/spirv_input.hpp"
#include "core/spirv/binary.hpp"
#include "core/spirv/reflect.hpp"

namespace core {
namespace {

class DxcCompilation {
 public:
  DxcCompilation(const CompileRequest& request, std::string folder, const DxcRunner& run)
      : request_(&request), folder_(std::move(folder)), run_(&run) {}

  CompileResult compile() {
    const Result<bool> asks_for_spirv = write_dxc_sources(*request_, folder_);
    if (!asks_for_spirv) {
      give_up(asks_for_spirv.error().message);
      return std::move(result_);
    }
    // With -spirv, such a shader would be traced through other code than D3D runs.
    can_trace_ = is_for_vulkan() || !*asks_for_spirv || request_->listing;
    const std::vector<EntryPoint>& entries = request_->entry_points;
    for (const EntryPoint& entry : entries) {
      if (stands_alone(entry)) build(&entry);
    }
    if (entries.empty() || !std::ranges::all_of(entries, stands_alone)) build(nullptr);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_for_vulkan() const { return request_->target == Target::vulkan; }
  [[nodiscard]] std::ifstream open(std::string_view name) const {
    return std::ifstream{child_of(folder_, name)};
  }
  [[nodiscard]] auto real_path() const {
    return [this](const std::string& name) { return source_of_copy(name, *request_); };
  }

  void give_up(std::string_view why) {
    result_.messages.push_back({.kind = ProblemKind::compiler_failed,
                                .text = fmt::format("DXC failed, so compile errors are not checked: {}", why)});
  }

  [[nodiscard]] Result<int> run(const EntryPoint* entry, bool to_spirv, const DxcFlags& more) const {
    DxcFlags arguments = dxc_flags(*request_, entry, to_spirv);
    arguments.append_range(more);
    arguments.emplace_back(dxc_main_file);
    std::error_code ignored;
    std::filesystem::remove(child_of(folder_, dxc_module_file), ignored);
    return (*run_)(arguments);
  }

  [[nodiscard]] std::vector<std::uint32_t> module() const {
    return read_bytes(child_of(folder_, dxc_module_file))
        .and_then(spirv::words_of_file)
        .value_or(std::vector<std::uint32_t>{});
  }

  void build(const EntryPoint* entry) {
    const bool generates = request_->goal == CompileGoal::generate;
    // -fcgl stops before the optimiser.
    const Result<int> status = run(entry, is_for_vulkan(), generates ? DxcFlags{} : DxcFlags{"-fcgl"});
    if (!status) return give_up(status.error().message);
    const bool has_error = add_messages(entry);
    if (*status != 0 && !has_error) {
      std::string first_line;
      std::ifstream errors = open(dxc_errors_file);
      std::getline(errors, first_line);
      return give_up(
          fmt::format("exit status {}{}{}", *status, first_line.empty() ? "" : ": ", trim(first_line)));
    }
    // A library's resources are those of all its entry points.
    if (*status == 0 && generates && entry != nullptr) add_use(*entry);
  }

  /// Says whether any is an error.
  bool add_messages(const EntryPoint* entry) {
    bool has_error = false;
    std::ifstream errors = open(dxc_errors_file);
    for (CompilerMessage& message : dxc_messages(errors, real_path())) {
      has_error |= message.kind == ProblemKind::error;
      if (message.path.empty() && entry != nullptr) message.subject = entry->name;
      result_.messages.push_back(std::move(message));
    }
    return has_error;
  }

  void add_use(const EntryPoint& entry) {
    std::optional<std::vector<CompiledResource>> kept;
    if (is_for_vulkan()) {
      if (auto reflected = spirv::reflect(module())) kept = std::move(*reflected);
    } else {
      std::ifstream listing = open(dxc_output_file);
      kept = dxc_bindings(listing);
    }
    if (!kept) return;

    EntryUsage usage{.name = entry.name, .stage = entry.stage, .is_traced = false};
    if (!result_.resources) result_.resources.emplace();
    for (const CompiledResource& resource : *kept) {
      if (resource.kind == ResourceKind::buffer_reference) continue;
      usage.resources.push_back(resource.name);
      result_.resources->push_back({.name = resource.name, .entry_point = entry.name, .slot = resource.slot});
    }
    if (can_trace_) trace(entry, usage);
    if (!result_.usage) result_.usage.emplace();
    result_.usage->push_back(std::move(usage));
  }

  /// What goes wrong here is about SPIR-V, and no verdict on the shader.
  void trace(const EntryPoint& entry, EntryUsage& usage) {
    static const DxcFlags with_lines{"-fcgl", "-fspv-debug=line"};
    if (run(&entry, true, with_lines) != 0) return;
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
  std::string folder_;
  const DxcRunner* run_;
  bool can_trace_ = false;
  CompileResult result_{.is_from_dxc = true};
};

}  // namespace

CompileResult compile_with_dxc(const CompileRequest& request, const std::string& folder, const DxcRunner& run) {
  return DxcCompilation{request, folder, run}.compile();
}

}  // namespace core
