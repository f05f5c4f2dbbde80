#include "core/compilers/dxc_compiler.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <fstream>

#include "core/base/text.hpp"
#include "core/compilers/dxc_output.hpp"
#include "core/compilers/dxc_sources.hpp"
#include "core/compilers/spirv_input.hpp"
#include "core/spirv/binary.hpp"
#include "core/spirv/reflect.hpp"

namespace core {
namespace {

using Words = std::vector<std::string>;

constexpr const char* module_file = "module.spv";

/// Ray tracing shaders, and those whose stage is unknown, are compiled together as a library.
bool stands_alone(const EntryPoint& entry) { return entry.stage && entry.stage < Stage::ray_generation; }

/// `entry` is null for a library.
Words profile_flags(const EntryPoint* entry, const Conventions& conventions) {
  // In the order of Stage.
  static constexpr auto profiles = names("vs", "hs", "ds", "gs", "ps", "cs", "as", "ms");
  const unsigned minor =
      std::max(conventions.shader_model_minor(), conventions.native_16_bit == true ? 2U : 0U);
  if (entry == nullptr) return {"-T", std::format("lib_6_{}", std::max(minor, 3U))};
  return {"-T", std::format("{}_6_{}", profiles.at(std::to_underlying(*entry->stage)), minor), "-E",
          entry->name};
}

Words source_flags(const CompileRequest& request) {
  const Conventions& conventions = request.conventions;
  Words flags{"-HV", std::to_string(conventions.hlsl_version.value_or(2021))};
  if (conventions.majorness == Majorness::row) flags.emplace_back("-Zpr");
  if (conventions.native_16_bit == true) flags.emplace_back("-enable-16bit-types");
  for (const Define& define : request.defines)
    flags.append_range(Words{"-D", std::format("{}={}", define.name, define.value)});
  // For an include that DXC reaches and the reader did not.
  flags.append_range(Words{"-I", parent_of(request.path)});
  for (const std::string& folder : request.search.folders) flags.append_range(Words{"-I", folder});
  return flags;
}

Words spirv_flags(const Conventions& conventions) {
  // By the minor version of SPIR-V.
  static constexpr auto environments =
      names("vulkan1.0", "vulkan1.0", "vulkan1.0", "vulkan1.1", "vulkan1.1spirv1.4", "vulkan1.2", "vulkan1.3");
  Words flags{"-spirv", std::format("-fspv-target-env={}", environments.at(conventions.spirv_minor())), "-Fo",
              module_file};
  const VulkanLayout layout = conventions.vulkan_layout.value_or(VulkanLayout::standard);
  // DXC has no C layout, and scalar is the nearest.
  if (layout != VulkanLayout::standard)
    flags.push_back(std::format("-fvk-use-{}-layout", name_of(std::min(layout, VulkanLayout::scalar))));
  for (const RegisterShift& shift : conventions.shifts) {
    // DXC takes a shift for all spaces only if it is the one shift of its class.
    const auto for_all = std::ranges::find_last_if(conventions.shifts, [&shift](const RegisterShift& other) {
      return other.register_class == shift.register_class && !other.space;
    });
    if (!for_all.empty() && &for_all.front() != &shift) continue;
    flags.append_range(Words{std::format("-fvk-{}-shift", name_of(shift.register_class)),
                             std::to_string(shift.amount), shift.space ? std::to_string(*shift.space) : "all"});
  }
  return flags;
}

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
                                .text = std::format("DXC failed, so compile errors are not checked: {}", why)});
  }

  [[nodiscard]] Result<int> run(const EntryPoint* entry, bool to_spirv, const Words& more) const {
    Words arguments = profile_flags(entry, request_->conventions);
    arguments.append_range(source_flags(*request_));
    if (to_spirv) arguments.append_range(spirv_flags(request_->conventions));
    if (!to_spirv && entry != nullptr && !request_->dxc->root_signature_macro.empty())
      arguments.append_range(Words{"-rootsig-define", request_->dxc->root_signature_macro});
    for (const std::string& flag : request_->dxc->flags) {
      if (to_spirv || !flag.starts_with("-fspv-")) arguments.push_back(flag);
    }
    arguments.append_range(more);
    arguments.emplace_back(dxc_main_file);
    std::error_code ignored;
    std::filesystem::remove(child_of(folder_, module_file), ignored);
    return (*run_)(arguments);
  }

  [[nodiscard]] std::vector<std::uint32_t> module() const {
    return read_bytes(child_of(folder_, module_file))
        .and_then(spirv::words_of_file)
        .value_or(std::vector<std::uint32_t>{});
  }

  void build(const EntryPoint* entry) {
    const bool generates = request_->goal == CompileGoal::generate;
    // -fcgl stops before the optimiser.
    const Result<int> status = run(entry, is_for_vulkan(), generates ? Words{} : Words{"-fcgl"});
    if (!status) return give_up(status.error().message);
    const bool has_error = add_messages(entry);
    if (*status != 0 && !has_error) {
      std::string first_line;
      std::ifstream errors = open(dxc_errors_file);
      std::getline(errors, first_line);
      return give_up(
          std::format("exit status {}{}{}", *status, first_line.empty() ? "" : ": ", trim(first_line)));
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
    static const Words with_lines{"-fcgl", "-fspv-debug=line"};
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
