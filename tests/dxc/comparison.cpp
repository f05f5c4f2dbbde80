#include "tests/dxc/comparison.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace tests {
namespace {

using core::CompiledResource;
using core::CompiledType;

template <class T>
std::optional<std::string> as_text(const std::optional<T>& value) {
  return value ? std::optional{fmt::format("{}", *value)} : std::nullopt;
}

/// Such as "t3, space 1, count 4". SPIR-V has no classes.
std::optional<std::string> as_text(const core::Slot& slot) {
  if (!slot.index || !slot.space || !slot.count) return std::nullopt;
  const bool is_register = slot.slot_class.value_or(core::SlotClass::descriptor) != core::SlotClass::descriptor;
  return fmt::format("{}{}, {} {}, count {}", is_register ? name_of(*slot.slot_class) : "binding ", *slot.index,
                     is_register ? "space" : "set", *slot.space, *slot.count);
}

/// Empty for a sampler that DXC merged into a texture.
std::optional<bool> keeps(std::span<const DxcAnswer> answers, const std::string& name) {
  std::optional<bool> is_kept = false;
  for (const DxcAnswer& answer : answers) {
    for (const CompiledResource& each : answer.resources) {
      if (each.name == name && each.used != false && is_kept != true) is_kept = each.used;
    }
  }
  return is_kept;
}

class UnitComparer {
 public:
  explicit UnitComparer(const core::ShaderFacts& shader) : shader_(&shader) {}

  DxcComparison run(std::span<const DxcAnswer> answers) && {
    for (const DxcAnswer& answer : answers) {
      for (const CompiledResource& resource : answer.resources) compare_resource(resource);
    }
    for (const auto& [position, resource] : shader_->resources | std::views::enumerate) {
      // DXC's output has no trace of the first three, and no namespaces to tell namesakes apart by.
      if (resource.slot.is_in_heap || resource.is_repeat ||
          resource.kind == core::ResourceKind::buffer_reference || resource.name.contains("::"))
        continue;
      compare_use(static_cast<std::size_t>(position), answers);
    }
    return std::move(result_);
  }

 private:
  /// What DXC does not state is not counted.
  void note(Topic topic, std::string_view what, const std::optional<std::string>& ours,
            const std::optional<std::string>& theirs) {
    if (!theirs) return;
    Tally& tally = result_.tallies.at(std::to_underlying(topic));
    if (ours == theirs) {
      ++tally.same;
    } else if (ours) {
      ++tally.different;
      result_.differences.push_back(fmt::format("{} is {}, and in DXC {}", what, *ours, *theirs));
    } else {
      ++tally.unknown;
      result_.unknowns.push_back(fmt::format("{} is unknown, and in DXC {}", what, *theirs));
    }
  }

  /// Leaving something out is a wrong answer, unless we have said that the list is incomplete.
  void note_missing(Topic topic, std::string_view what, bool is_admitted) {
    note(topic, what, is_admitted ? std::nullopt : std::optional<std::string>{"missing"}, "present");
  }

  void compare_use(std::size_t position, std::span<const DxcAnswer> answers) {
    const core::Resource& ours = shader_->resources[position];
    note(Topic::use, "the use of " + ours.name, as_text(ours.used), as_text(keeps(answers, ours.name)));
    if (answers.size() == 1) return;
    for (const auto& [use, answer] : std::views::zip(shader_->uses, answers)) {
      std::optional<bool> is_used =
          use.resources.transform([=](const auto& all) { return std::ranges::contains(all, position); });
      if (is_used == true && !use.proves(position)) is_used.reset();
      note(Topic::use, fmt::format("the use of {} in {}", ours.name, answer.entry_point), as_text(is_used),
           as_text(keeps({&answer, 1}, ours.name)));
    }
  }

  void compare_resource(const CompiledResource& theirs) {
    const auto ours = std::ranges::find_if(shader_->resources, [&](const core::Resource& each) {
      return each.name == theirs.name && !each.slot.is_in_heap;
    });
    if (ours == shader_->resources.end()) {
      // We list the parts of a struct of resources, and put a namespace before a namesake.
      const bool has_other_name = std::ranges::any_of(shader_->resources, [&](const core::Resource& each) {
        return each.name.starts_with(theirs.name + ".") || each.name.ends_with("::" + theirs.name);
      });
      // A counter that no code steps is only in DXC's unoptimised code.
      const bool is_idle_counter = theirs.name.ends_with(".counter") && theirs.used == false;
      if (!has_other_name && !is_idle_counter) note_missing(Topic::slot, theirs.name, !shader_->doubt.empty());
      return;
    }
    if (theirs.slot.index == std::numeric_limits<std::uint32_t>::max()) {
      note(Topic::slot, "the slot of " + theirs.name, as_text(ours->slot.index).value_or("unbound"), "unbound");
    } else {
      note(Topic::slot, "the slot of " + theirs.name, as_text(ours->slot), as_text(theirs.slot));
    }
    // In SPIR-V these are blocks too, of nothing that the user declared.
    const bool is_opaque =
        ours->kind == core::ResourceKind::byte_address_buffer || ours->kind == core::ResourceKind::counter;
    if (theirs.contents && !is_opaque) compare_buffer(*ours, *theirs.contents);
  }

  void compare_buffer(const core::Resource& ours, const CompiledType& contents) {
    if (!ours.layout) return note(Topic::offset, "the layout of " + ours.name, std::nullopt, "known");
    const CompiledType* root = &contents;
    std::optional<core::Bytes> size = contents.size;
    if (shader_->target == core::Target::vulkan && ours.layout->is_element) {
      const CompiledType& elements = contents.children.at(0);
      root = &elements.children.at(0);
      size = elements.stride;
    } else if (shader_->target == core::Target::d3d12 && !ours.layout->is_element && !ours.members_are_global) {
      root = &contents.children.at(0);  // a ConstantBuffer is listed as a block around its struct
    }
    note(Topic::size, "the size of " + ours.name, as_text(ours.layout->size), as_text(size));
    compare_type(ours.name, *ours.layout->root, *root);
  }

  void compare_type(const std::string& path, const core::TypeLayout& ours, const CompiledType& theirs) {
    const bool is_array = theirs.kind == core::TypeKind::array;
    note(Topic::size, "the stride of " + path, as_text(ours.stride), as_text(theirs.stride));
    // A matrix that SPIR-V lacks, such as one of integers, is an array of vectors there.
    if (is_array && !ours.element) return;
    if (is_array) return compare_type(path + "[]", *ours.element, theirs.children.at(0));
    compare_members(path, ours.innermost(), theirs, 0);
  }

  void compare_members(const std::string& path, const core::TypeLayout& ours, const CompiledType& theirs,
                       core::Bytes base) {
    for (const CompiledType& member : theirs.children) {
      const std::string name = fmt::format("{}.{}", path, member.member_name);
      const core::Bytes offset = base + member.offset.value();
      if (const core::MemberLayout* found = ours.find_member(member.member_name)) {
        note(Topic::offset, "the offset of " + name, as_text(found->offset), as_text(std::optional{offset}));
        compare_type(name, *found->layout, member);
      } else if (member.kind == core::TypeKind::structure) {
        compare_members(path, ours, member, offset);  // a base, whose members we list as the struct's own
      } else if (!member.member_name.empty()) {       // a listing gives bit-fields no names
        note_missing(Topic::offset, name, !ours.size);
      }
    }
  }

  const core::ShaderFacts* shader_;
  DxcComparison result_{.units = 1};
};

DxcComparison compare_unit(const core::ShaderFacts& shader, const core::Unit& for_dxc) {
  if (!for_dxc.request || !for_dxc.request->dxc) return {.left_out = {"it cannot be given to DXC"}};
  const core::Result<std::vector<DxcAnswer>> answers = ask_dxc(*for_dxc.request);
  return answers ? compare_with_answers(shader, *answers)
                 : DxcComparison{.left_out = {answers.error().message}};
}

DxcComparison compare_variant(const std::string& dxc, const core::Path& path, core::UserSettings user,
                              core::Workspace& workspace, core::Compiler& compiler) {
  user.settings.programs.dxc = dxc;
  const auto units = workspace.read(path, user);
  if (!units) return {.left_out = {": " + units.error().message}};
  // A header is compared as part of the shaders that include it.
  if (units->front().language() != core::Language::hlsl || units->front().borrows_context()) return {};

  // DXC's answers must not leak into ours.
  user.settings.programs.dxc.clear();
  user.settings.wants_dxc = false;
  const std::vector<core::ShaderFacts> shaders = workspace.check(path, user, compiler).value();
  DxcComparison all;
  for (const auto& [shader, unit] : std::views::zip(shaders, *units)) {
    if (shader.target == core::Target::d3d12 || shader.target == core::Target::vulkan)
      all.add(compare_unit(shader, unit), fmt::format(" on {}: ", name_of(shader.target)));
  }
  return all;
}

}  // namespace

void DxcComparison::add(const DxcComparison& other, std::string_view label) {
  units += other.units;
  for (auto&& [sum, part] : std::views::zip(tallies, other.tallies)) {
    sum.same += part.same;
    sum.unknown += part.unknown;
    sum.different += part.different;
  }
  for (const auto list : {&DxcComparison::differences, &DxcComparison::unknowns, &DxcComparison::left_out}) {
    for (const std::string& line : other.*list) (this->*list).push_back(std::string{label} + line);
  }
}

DxcComparison compare_with_answers(const core::ShaderFacts& shader, std::span<const DxcAnswer> answers) {
  return UnitComparer{shader}.run(answers);
}

DxcComparison compare_with_dxc(const std::string& dxc, const core::Path& path, core::UserSettings user,
                               core::Workspace& workspace, core::Compiler& compiler) {
  const core::Variants variants = workspace.configuration_of(path, user).variants;
  if (variants->empty()) return compare_variant(dxc, path, user, workspace, compiler);
  DxcComparison all;
  const std::string wanted = user.variant;
  for (const core::Variant& variant : *variants) {
    if (!wanted.empty() && wanted != variant.name) continue;
    user.variant = variant.name;
    all.add(compare_variant(dxc, path, user, workspace, compiler), fmt::format(" ({})", variant.name));
  }
  return all;
}

}  // namespace tests
