#include "core/host/bindings/binding_check.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/faults.hpp"
#include "core/host/bindings/provisions.hpp"

namespace core {
namespace {

using flow::Fault;
using flow::Load;

/// The one entry point that the load can mean. Null if it is not among this unit's.
Result<const EntryUse*> entry_point_of(const Load& load, const ShaderFacts& shader) {
  // As in `sky.frag.spv` and `sky_PSMain.cso`.
  const std::vector<std::string_view> parts = split(last_name_in(load.file_name.text()), '.');
  std::optional<Stage> stage = load.stage;
  for (const std::string_view part : parts | std::views::drop(1)) stage = stage ? stage : parse_stage(part);
  std::vector<const EntryUse*> fitting;
  for (const EntryUse& use : shader.uses) {
    if (!stage || shader.stage_of(use).value_or(*stage) == *stage) fitting.push_back(&use);
  }
  const auto is_unnamed = [&](const EntryUse* use) {
    return !std::ranges::contains(load.words, use->name) && !parts.front().ends_with("_" + use->name);
  };
  if (!std::ranges::all_of(fitting, is_unnamed)) std::erase_if(fitting, is_unnamed);
  if (fitting.empty() && shader.has_other_stages) return nullptr;
  if (fitting.empty()) return fail("the shader has no entry point for the stage that is loaded");
  const bool is_stageless = !shader.stage_of(*fitting.front()) && (!stage || is_unnamed(fitting.front()));
  if (fitting.size() > 1 || (is_stageless && shader.uses.size() > 1))
    return fail("it is not known which of the entry points is loaded");
  if (!shader.stage_of(*fitting.front())) return fail("the shader's stage is not known");
  return fitting.front();
}

class BindingCheck {
 public:
  BindingCheck(ShaderFacts& shader, const HostIndex* index) : shader_(&shader), index_(index) {}

  void check_site(const Provisions::Site& site) {
    for (const Load& load : site.loads) check_load(site.name, load);
    if (site.loads.empty() && !shader_->is_doubtful_target) note(site.name, {.why_unchecked = site.why_none});
  }

  /// `name` is null if nothing is known of the program.
  void check_sdl(const SourceRange& name) {
    if (!shader_->target_traits().has_registers() && shader_->target_traits().slots != SlotModel::descriptors)
      return;
    if (shader_->is_doubtful_target) return;
    for (const EntryUse& use : shader_->uses) {
      HostLoad verdict{.entry_point = use.name, .why_unchecked = "the shader's stage is not known"};
      if (shader_->stage_of(use)) {
        verdict = compare(use, [&](std::size_t resource) {
          std::optional<Fault> fault = flow::sdl_fault(*shader_, use, resource);
          if (fault && !fault->other.range) fault->other = {name, "it is loaded here"};
          return fault;
        });
      }
      if (name) note(name, std::move(verdict));
    }
  }

 private:
  void check_load(const SourceRange& name, const Load& load) {
    const TargetTraits& target = shader_->target_traits();
    if (load.is_d3d12 ? !target.has_root_signatures : target.slots != SlotModel::descriptors) {
      if (shader_->targets_are_guessed && !shader_->is_doubtful_target && !load.is_d3d12)
        note(name, {.why_unchecked =
                        "it is loaded for Vulkan, which is not among its guessed targets. Set `targets`"});
      return;
    }
    const Result<const EntryUse*> use = entry_point_of(load, *shader_);
    if (!use) return note(name, {.why_unchecked = use.error().message});
    if (*use == nullptr) return;
    if (std::string why = why_unchecked(load, **use); !why.empty())
      return note(name, {.entry_point = (*use)->name, .why_unchecked = std::move(why)});
    const Stage stage = *shader_->stage_of(**use);
    note(name, compare(**use, [&](std::size_t resource) {
           return load.layout ? flow::vulkan_fault(shader_->resources[resource], stage, *load.layout)
                              : flow::d3d12_fault(shader_->resources[resource], stage, *load.root_signature);
         }));
  }

  [[nodiscard]] std::string why_unchecked(const Load& load, const EntryUse& use) const {
    if (!load.why_unread.empty()) return load.why_unread;
    if (use.root_signature) return "the shader has a root signature of its own, which it is held against";
    const auto base_of = [](std::string_view name) { return lowercase(name.substr(0, name.find('.'))); };
    const std::string own = base_of(shader_->file->path().name());
    const std::string loaded = base_of(last_name_in(load.file_name.text()));
    // As `lit_depth.frag.spv` may be.
    const bool may_have_defines = loaded.starts_with(own + "_") && loaded != own + "_" + lowercase(use.name);
    if (!shader_->variant.empty() || (may_have_defines && shader_->file->text().contains("#if")))
      return "it is not known which variant is loaded";
    const bool is_source = lowercase(load.file_name.text()).ends_with(lowercase(shader_->file->path().name()));
    if (is_source && shader_->file->text().contains("#if"))
      return "the program compiles the shader, and may define the macros that it tests";
    if (load.layout && shader_->language_traits().has_semantics &&
        flow::suggests_shift(*shader_, use, *load.layout))
      return "its build may shift registers. If so, set `conventions.registerShifts`";
    return {};
  }

  HostLoad compare(const EntryUse& use, const std::function<std::optional<Fault>(std::size_t)>& fault_of) {
    HostLoad verdict{.entry_point = use.name, .agrees = true};
    if (!use.resources || use.is_redefined)
      return {.entry_point = use.name, .why_unchecked = "it is not known which resources the entry point uses"};
    std::string doubt = shader_->doubt;
    for (const std::size_t index : *use.resources) {
      const Resource& resource = shader_->resources[index];
      const bool is_pushed = resource.kind == ResourceKind::push_constant && !resource.slot.is_register();
      if (resource.is_repeat || resource.slot.is_in_heap || (!is_pushed && !takes_descriptor(resource.kind)))
        continue;
      if (!is_pushed && !has_settled_slot(resource, use)) {
        doubt = fmt::format("the slot of '{}' is not known", resource.name);
        continue;
      }
      std::optional<Fault> fault = fault_of(index);
      if (fault && !use.certainly_uses(index)) {
        doubt = fmt::format("'{}' is not provided, but the compiler may drop it", resource.name);
      } else if (fault) {
        report(use, resource, *std::move(fault));
        verdict.agrees = false;
      }
    }
    return verdict.agrees && !doubt.empty() ? HostLoad{.entry_point = use.name, .why_unchecked = doubt}
                                            : verdict;
  }

  /// D3D's compilers number what is left after optimising, and a flag decides where a counter is.
  [[nodiscard]] static bool has_settled_slot(const Resource& resource, const EntryUse& use) {
    const Slot& slot = resource.slot;
    if (!slot.index || !slot.slot_class || resource.kind == ResourceKind::parameter_block) return false;
    if (!slot.automatic) return true;
    return resource.kind != ResourceKind::counter && (!slot.is_register() || use.is_proven);
  }

  void report(const EntryUse& use, const Resource& resource, Fault fault) {
    Mismatch mismatch{.kind = MismatchKind::host_binding,
                      .range = resource.name_range,
                      .message = fmt::format("{} uses '{}' {}", use.name, resource.name, fault.text),
                      .other = std::move(fault.other)};
    // Several pipelines often have one layout.
    const auto is_same = [&mismatch](const Mismatch& each) {
      return each.range == mismatch.range && each.message == mismatch.message;
    };
    if (std::ranges::any_of(shader_->mismatches, is_same)) return;
    if (mismatch.other.range && index_ != nullptr) {
      if (const HostFile* host = index_->file_at(mismatch.other.range.file->path()))
        add_unique(shader_->related_files, host->source);
    }
    shader_->mismatches.push_back(std::move(mismatch));
  }

  void note(const SourceRange& name, HostLoad load) {
    load.path = name.file->path();
    load.line = name.file->line_of(name.begin);
    const auto is_same = [&load](const HostLoad& each) {
      return std::tie(each.path, each.line, each.entry_point, each.why_unchecked, each.agrees) ==
             std::tie(load.path, load.line, load.entry_point, load.why_unchecked, load.agrees);
    };
    if (std::ranges::none_of(shader_->host_loads, is_same)) shader_->host_loads.push_back(std::move(load));
  }

  ShaderFacts* shader_;
  const HostIndex* index_;
};

}  // namespace

void check_host_bindings(ShaderFacts& shader, const Provisions* provisions) {
  if (shader.is_include_only) return;
  BindingCheck check{shader, provisions != nullptr ? provisions->index.get() : nullptr};
  const std::optional<HostConvention> convention = shader.host_search.convention;
  if (provisions == nullptr || provisions->sites.empty()) {
    if (convention == HostConvention::sdl_gpu) check.check_sdl({});
    return;
  }
  for (const Provisions::Site& site : provisions->sites) {
    const bool is_sdl =
        convention ? *convention == HostConvention::sdl_gpu : site.uses_sdl && site.loads.empty();
    is_sdl ? check.check_sdl(site.name) : check.check_site(site);
  }
}

bool bindings_need_proof(const ShaderFacts& shader, const Provisions* provisions) {
  if (std::ranges::all_of(shader.uses, [](const EntryUse& use) { return use.is_proven || use.is_static; }))
    return false;
  ShaderFacts as_is = shader;
  ShaderFacts at_most = shader;
  for (EntryUse& use : at_most.uses) use.is_proven = use.resources.has_value();
  check_host_bindings(as_is, provisions);
  check_host_bindings(at_most, provisions);
  return at_most.mismatches.size() > as_is.mismatches.size();
}

}  // namespace core
