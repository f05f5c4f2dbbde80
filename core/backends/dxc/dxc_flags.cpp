#include "core/backends/dxc/dxc_flags.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/file_servers.hpp"
#include "core/base/path.hpp"

namespace core {
namespace {

DxcFlags profile_flags(const EntryPoint* entry, unsigned minor) {
  // In the order of Stage.
  static constexpr auto profiles = names("vs", "hs", "ds", "gs", "ps", "cs", "as", "ms");
  if (entry == nullptr) return {"-T", fmt::format("lib_6_{}", std::max(minor, 3U))};
  if (entry->stage > Stage::compute) minor = std::max(minor, 5U);
  return {"-T", fmt::format("{}_6_{}", profiles.at(std::to_underlying(*entry->stage)), minor), "-E",
          entry->name};
}

DxcFlags source_flags(const CompileRequest& request, const DxcDialect& dialect) {
  const Conventions& conventions = request.conventions;
  DxcFlags flags{"-HV", std::to_string(dialect.hlsl_version)};
  if (dialect.adds_compatibility) flags.emplace_back("-Gec");
  if (conventions.majorness == Majorness::row) flags.emplace_back("-Zpr");
  if (conventions.native_16_bit == true) flags.emplace_back("-enable-16bit-types");
  for (const Define& define : request.defines)
    flags.append_range(DxcFlags{"-D", fmt::format("{}={}", define.name, define.value)});
  // For an include that DXC reaches and the reader did not.
  flags.append_range(DxcFlags{"-I", request.path.parent().text()});
  for (const Path& folder : request.search.folders) {
    if (!file_servers::refusal_of(folder)) flags.append_range(DxcFlags{"-I", folder.text()});
  }
  return flags;
}

DxcFlags spirv_flags(const Conventions& conventions) {
  // By the minor version of SPIR-V.
  static constexpr auto environments =
      names("vulkan1.0", "vulkan1.0", "vulkan1.0", "vulkan1.1", "vulkan1.1spirv1.4", "vulkan1.2", "vulkan1.3");
  DxcFlags flags{"-spirv", fmt::format("-fspv-target-env={}", environments.at(conventions.spirv_minor())),
                 "-Fo", dxc_module_file};
  const VulkanLayout layout = conventions.vulkan_layout.value_or(VulkanLayout::standard);
  // DXC has no C layout, and scalar is the nearest.
  if (layout != VulkanLayout::standard)
    flags.push_back(fmt::format("-fvk-use-{}-layout", name_of(std::min(layout, VulkanLayout::scalar))));
  for (const RegisterShift& shift : conventions.shifts) {
    // DXC takes a shift for all spaces only if it is the one shift of its class.
    const auto for_all = std::ranges::find_last_if(conventions.shifts, [&shift](const RegisterShift& other) {
      return other.register_class == shift.register_class && !other.space;
    });
    if (!for_all.empty() && &for_all.front() != &shift) continue;
    flags.append_range(DxcFlags{fmt::format("-fvk-{}-shift", name_of(shift.register_class)),
                                std::to_string(shift.amount),
                                shift.space ? std::to_string(*shift.space) : "all"});
  }
  return flags;
}

}  // namespace

bool stands_alone(const EntryPoint& entry) { return entry.stage && entry.stage < Stage::ray_generation; }

DxcDialect usual_dialect(const CompileRequest& request) {
  const Conventions& conventions = request.conventions;
  // DXC takes -Gec with no later version.
  const unsigned version = std::ranges::contains(request.dxc->flags, "-Gec") ? 2016 : 2021;
  return {conventions.hlsl_version.value_or(version),
          std::max(conventions.shader_model_minor(), conventions.native_16_bit == true ? 2U : 0U)};
}

DxcFlags dxc_flags(const CompileRequest& request, const EntryPoint* entry, bool to_spirv,
                   std::optional<DxcDialect> chosen) {
  const DxcDialect usual = usual_dialect(request);
  const DxcDialect dialect = chosen.value_or(usual);
  DxcFlags flags = profile_flags(entry, dialect.shader_model);
  flags.append_range(source_flags(request, dialect));
  // From 6.7 they are on, and would be required of a library that we raised to that model for another reason.
  if (entry == nullptr && dialect.shader_model > usual.shader_model &&
      !std::ranges::contains(request.dxc->flags, "-enable-payload-qualifiers"))
    flags.emplace_back("-disable-payload-qualifiers");
  if (to_spirv) flags.append_range(spirv_flags(request.conventions));
  if (!to_spirv && entry != nullptr && !request.dxc->root_signature_macro.empty())
    flags.append_range(DxcFlags{"-rootsig-define", request.dxc->root_signature_macro});
  for (const std::string& flag : request.dxc->flags) {
    if (to_spirv || !flag.starts_with("-fspv-")) flags.push_back(flag);
  }
  return flags;
}

}  // namespace core
