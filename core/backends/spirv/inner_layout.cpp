#include "core/backends/spirv/inner_layout.hpp"

#include <algorithm>
#include <ranges>

#include "core/backends/spirv/kept_offsets.hpp"
#include "core/base/limits.hpp"
#include "core/layout/layout_engine.hpp"

namespace core::spirv {
namespace {

/// A type, and whether it is an array of row-major matrices. Majorness decorates the member, so two
/// members can share an array type under one rule and need different strides under another.
using Use = std::pair<Id, bool>;

Use use_of(Id type, const TypeLayout& layout) { return {type, layout.innermost().row_major}; }

/// Why an offset or a stride in `layout` is missing, if one is.
std::optional<std::string> gap_in(const TypeLayout& layout) {
  if (layout.type->kind == TypeKind::unknown) return layout.why_unknown;
  if (layout.element) {
    if (auto gap = gap_in(*layout.element)) return gap;
    if (!layout.stride || layout.stride > limits::buffer_bytes) return layout.why_unknown;
  }
  for (const MemberLayout& member : layout.members) {
    if (auto gap = gap_in(*member.layout)) return gap;
    if (!member.offset) return member.why_unknown;
  }
  const bool is_unsized = layout.type->is_unsized_array() || layout.unsized_tail() != nullptr;
  return layout.size || is_unsized ? std::nullopt : std::optional{layout.why_unknown};
}

Bytes size_with_one_element(const TypeLayout& layout) {
  if (layout.size) return *layout.size;
  if (layout.element) return *layout.stride;
  return *layout.members.back().offset + size_with_one_element(*layout.members.back().layout);
}

/// What physical pointers lead to, unless they only ever point into something larger.
std::set<Id> standalone_pointees(const ModuleIndex& index, const EditableModule& module) {
  std::set<Id> pointees;
  const auto note = [&](Id id) {
    if (const Instruction type = index.definition(id); is_physical_pointer(type))
      pointees.insert(type.operands[1]);
  };
  for (const Instruction& global : index.globals()) std::ranges::for_each(parts_of(global), note);
  for (const Statement& statement : module.functions | std::views::join) {
    if (!is_access_chain(statement)) note(statement.type);
  }
  return pointees;
}

class InnerLayout {
 public:
  InnerLayout(const ModuleIndex& index, EditableModule& module) : index_(&index), module_(&module) {}

  void add(Id type, const LayoutRef& layout) {
    const std::span<const Id> parts = parts_of(index_->definition(type));
    if (parts.empty() || !layouts_.emplace(use_of(type, *layout), layout).second) return;
    for (std::size_t at = 0; at < parts.size(); ++at)
      add(parts[at], layout->element ? layout->element : layout->members[at].layout);
  }

  LayoutEdits edits_for(const std::set<Id>& structs) {
    find_exclusive_types(structs);
    for (const Id type : structs) edit({type, false});
    return std::move(edits_);
  }

 private:
  /// Holders are defined after what they hold, so going backwards settles them first.
  void find_exclusive_types(const std::set<Id>& structs) {
    std::set<Id> shared = standalone_pointees(*index_, *module_);
    for (const Instruction& type : index_->globals() | std::views::reverse) {
      const bool has_one_use = layouts_.contains({type.id, false}) != layouts_.contains({type.id, true});
      if (structs.contains(type.id) || (has_one_use && !shared.contains(type.id))) {
        exclusive_.insert(type.id);
      } else {
        shared.insert_range(parts_of(type));
      }
    }
  }

  /// The id of the type that has the new layout.
  Id edit(Use use) {
    const auto found = layouts_.find(use);
    if (found == layouts_.end()) return use.first;
    if (const auto done = ids_.find(use); done != ids_.end()) return done->second;

    const TypeLayout& layout = *found->second;
    const std::span<const Id> parts = parts_of(index_->definition(use.first));
    TypeEdit result{.original = use.first, .id = use.first, .array_stride = layout.stride};
    if (layout.element) result.parts.push_back(edit(use_of(parts[0], *layout.element)));
    for (const auto& [part, member] : std::views::zip(parts, layout.members)) {
      result.parts.push_back(edit(use_of(part, *member.layout)));
      result.members.push_back({*member.offset, member.layout->innermost().stride});
    }

    if (exclusive_.contains(use.first)) {
      edits_.footprints[use.first] = {size_with_one_element(layout), *layout.alignment};
    } else if (changes_numbers(result, *index_) || !std::ranges::equal(result.parts, parts) ||
               std::ranges::any_of(parts, [this](Id part) { return exclusive_.contains(part); })) {
      // The last case is one named struct inside another, where the original will only make room for it.
      result.id = module_->new_id();
    } else {
      return ids_[use] = use.first;
    }
    edits_.types[result.id] = result;
    return ids_[use] = result.id;
  }

  const ModuleIndex* index_;
  EditableModule* module_;
  std::map<Use, LayoutRef> layouts_;
  std::set<Id> exclusive_;  // those that can change in place
  std::map<Use, Id> ids_;
  LayoutEdits edits_;
};

}  // namespace

Result<LayoutEdits> lay_out_structs(const std::set<Id>& structs, const PackingChoice& packing,
                                    const ModuleIndex& index, const EngineTypes& types,
                                    EditableModule& module) {
  InnerLayout inner{index, module};
  for (const Id id : structs) {
    const TypeRef type =
        packing.keeps_explicit_offsets ? with_legal_offsets(types.at(id), packing.packing) : types.at(id);
    const LayoutRef layout =
        lay_out(type, {.packing = packing.packing, .keeps_explicit_offsets = packing.keeps_explicit_offsets});
    if (const std::optional<std::string> gap = gap_in(*layout)) return fail("{}", *gap);
    inner.add(id, layout);
  }
  return inner.edits_for(structs);
}

}  // namespace core::spirv
