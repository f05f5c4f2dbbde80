// Padding is found by trial: members are added, and the layout engine says what moved. A trial costs as much as
// what is laid out, so a long struct is not laid out again for each of its members.
#include "core/layout/padding_plan.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/layout/buffer_layout.hpp"
#include "core/layout/layout_numbers.hpp"

namespace core {
namespace {

using Kind = LayoutNumber::Kind;
using Members = std::vector<TypeRef>;

/// No written member can have it.
constexpr std::string_view filler_name = "(padding)";

using NamePlace = std::pair<const SourceFile*, SourceOffset>;

TypeRef padded(const TypeRef& type, const std::map<NamePlace, Members>& added) {
  if (without_arrays(type)->kind != TypeKind::structure) return type;
  Type changed = *type;
  if (changed.element) changed.element = padded(changed.element, added);
  changed.fields.clear();
  for (const Field& field : type->fields) {
    changed.fields.push_back(field);
    changed.fields.back().type = padded(field.type, added);
    const auto after = added.find({field.name_range.file, field.name_range.begin});
    if (after == added.end()) continue;
    for (const TypeRef& member : after->second)
      changed.fields.push_back({.name = std::string{filler_name}, .type = member});
  }
  return make_type(std::move(changed));
}

TypeRef filler(Scalar scalar, std::uint32_t components = 1) {
  return make_type(
      {.kind = components == 1 ? TypeKind::scalar : TypeKind::vector, .scalar = scalar, .rows = components});
}

/// A shader may have narrow types only if it already uses them.
std::optional<Scalar> narrowest_scalar(const Type& type) {
  const Type& inner = type.element ? *without_arrays(type.element) : type;
  std::optional<Scalar> narrowest;
  if (inner.kind != TypeKind::structure && inner.scalar >= Scalar::int8 && inner.scalar <= Scalar::float16 &&
      inner.scalar != Scalar::float8)
    narrowest = inner.scalar;
  for (const Field& field : inner.fields) {
    const std::optional<Scalar> each = narrowest_scalar(*field.type);
    if (each && (!narrowest || *each < *narrowest)) narrowest = each;
  }
  return narrowest;
}

/// The likely runs of members, the smallest first. A vector of four starts a new row under most packings, which
/// brings together two that were apart.
std::vector<Members> candidates(std::optional<Scalar> narrow) {
  const TypeRef word = filler(Scalar::uint32);
  std::vector<Members> all;
  for (const bool ends_in_row : {false, true}) {
    for (std::size_t words = 0; words < 8; ++words) {
      for (std::size_t narrows = 0; narrows <= (narrow ? 3U : 0U); ++narrows) {
        Members& members = all.emplace_back(narrows, filler(narrow.value_or(Scalar::uint32)));
        members.insert(members.end(), words, word);
        if (ends_in_row) members.push_back(filler(Scalar::uint32, 4));
      }
    }
  }
  all.erase(all.begin());
  return all;
}

/// Of the members that were there before the plan, on each target.
struct Measurement {
  std::vector<BufferLayout> buffers;
  std::vector<std::vector<LayoutNumber>> numbers;

  Measurement(std::span<const BufferLayout* const> targets, const PaddingPlan& plan) {
    for (const BufferLayout* target : targets) {
      numbers.push_back(numbers_of(buffers.emplace_back(padded(*target, plan))));
      std::erase_if(numbers.back(), [](const LayoutNumber& number) {
        return number.member != nullptr && number.member->field->name == filler_name;
      });
    }
  }

  [[nodiscard]] bool agrees_on(std::size_t at) const {
    return std::ranges::all_of(numbers,
                               [&](const auto& each) { return each[at].value == numbers.front()[at].value; });
  }

  [[nodiscard]] Bytes highest(std::size_t at) const {
    return std::ranges::max(
        numbers | std::views::transform([at](const auto& each) { return each[at].value.value_or(0); }));
  }
};

class Negotiation {
 public:
  /// It adds to `plan`.
  Negotiation(std::span<const BufferLayout* const> targets, std::span<const Members> candidates,
              PaddingPlan plan)
      : targets_(targets),
        written_(numbers_of(*targets.front())),
        candidates_(candidates),
        plan_(std::move(plan)) {}

  Result<PaddingPlan> run() {
    // A struct that the buffer holds twice can undo an earlier agreement, so each round starts from the top.
    for (std::size_t round = 0; round <= 2 * written_.size(); ++round) {
      const Measurement now{targets_, plan_};
      std::size_t at = 0;
      while (at < written_.size() && now.agrees_on(at)) ++at;
      if (at == written_.size()) return std::move(plan_);
      if (!settle(at, now.highest(at))) return refusal(written_[at]);
    }
    return fail("each change undoes another");
  }

 private:
  static std::unexpected<Error> refusal(const LayoutNumber& number) {
    const std::string& name =
        number.member != nullptr ? number.member->field->name : number.repeated->type->name;
    if (number.kind == Kind::offset) return fail("the targets place '{}' differently after any padding", name);
    return fail("the targets space the {} of '{}' differently",
                number.kind == Kind::matrix_stride ? "columns or rows" : "elements", name);
  }

  /// Where padding could move the number: just before it, and at the end of each struct that ends there.
  [[nodiscard]] std::vector<PaddingPlan::Insertion> sites_for(const LayoutNumber& number) const {
    std::vector<PaddingPlan::Insertion> sites;
    const TypeLayout* before = number.repeated;
    if (number.kind == Kind::offset && number.previous != nullptr) {
      sites.push_back({number.previous->field, owner_of(*number.previous)});
      before = number.previous->layout.get();
    }
    for (; before != nullptr && !before->innermost().members.empty();
         before = before->innermost().members.back().layout.get())
      sites.push_back({before->innermost().members.back().field, before->innermost().type.get()});
    // Nothing can be written inside a type that is built in, such as a tuple.
    std::erase_if(sites, [](const PaddingPlan::Insertion& site) { return !site.after->name_range; });
    return sites;
  }

  [[nodiscard]] const Type* owner_of(const MemberLayout& member) const {
    const auto owns = [&member](const TypeLayout& layout) {
      return std::ranges::any_of(layout.members,
                                 [&member](const MemberLayout& each) { return &each == &member; });
    };
    for (const LayoutNumber& number : written_) {
      if (number.member != nullptr && owns(number.member->layout->innermost()))
        return number.member->layout->innermost().type.get();
    }
    return targets_.front()->root->type.get();
  }

  /// Adds the padding that makes the targets agree on one number at the lowest value, if any does.
  bool settle(std::size_t at, Bytes lowest_possible) {
    std::optional<std::pair<Bytes, PaddingPlan>> best;
    for (PaddingPlan::Insertion site : sites_for(written_[at])) {
      for (const Members& members : candidates_) {
        if (best && best->first == lowest_possible) break;
        site.members = members;
        PaddingPlan trial = plan_;
        trial.insertions.push_back(site);
        const Measurement then{targets_, trial};
        if (then.agrees_on(at) && (!best || then.highest(at) < best->first))
          best = {then.highest(at), std::move(trial)};
      }
    }
    if (best) plan_ = std::move(best->second);
    return best.has_value();
  }

  std::span<const BufferLayout* const> targets_;
  std::vector<LayoutNumber> written_;
  std::span<const Members> candidates_;
  PaddingPlan plan_;
};

/// Drafts the padding of each long struct, a few members at a time. A member's offset depends only on where the
/// one before it is, so a window starts with the last member of the window before, pinned at its offset.
class WindowedDraft {
 public:
  explicit WindowedDraft(std::span<const Members> candidates) : candidates_(candidates) {}

  /// `targets` has one struct as each target sees it.
  void add(std::span<const BufferPlan> targets) {
    const Type& type = *targets.front().contents;
    const auto has_same_members = [&type](const BufferPlan& each) {
      return std::ranges::equal(each.contents->fields, type.fields, {}, &Field::name_range, &Field::name_range);
    };
    if (!seen_.insert(&type).second || !std::ranges::all_of(targets, has_same_members)) return;
    for (std::size_t at = 0; at < type.fields.size(); ++at) {
      if (without_arrays(type.fields[at].type)->fields.empty()) continue;
      std::vector<BufferPlan> inner{std::from_range, targets};
      for (BufferPlan& each : inner) {
        const Field& field = each.contents->fields[at];
        if (field.majorness != Majorness::inherited) each.options.majorness = field.majorness;
        each.options.is_block = false;
        each.contents = without_arrays(field.type);
      }
      add(inner);
    }
    const auto follows_previous = [](const Field& field) {
      return !field.offset && !field.bit_width && !field.is_base && field.type->holds_data;
    };
    if (type.fields.size() > 2 * window && std::ranges::all_of(type.fields, follows_previous))
      add_windows(targets);
  }

  [[nodiscard]] PaddingPlan take() { return std::move(plan_); }

 private:
  static constexpr std::size_t window = 8;

  static BufferLayout window_of(BufferPlan target, std::size_t first, Bytes offset) {
    const std::span<const Field> rest = std::span{target.contents->fields}.subspan(first);
    Type part{.kind = TypeKind::structure, .fields = {std::from_range, rest | std::views::take(window + 1)}};
    part.fields.front().offset = {offset, OffsetSyntax::vk_offset};
    target.contents = make_type(std::move(part));
    // As a block, it has no size to agree on.
    target.options.block_is_struct |= !std::exchange(target.options.is_block, true);
    target.options.keeps_explicit_offsets = true;
    return lay_out_buffer(target);
  }

  void add_windows(std::span<const BufferPlan> targets) {
    const Type& type = *targets.front().contents;
    std::vector<PaddingPlan::Insertion> own;
    Bytes offset = 0;
    for (std::size_t first = 0; first + 1 < type.fields.size(); first += window) {
      std::vector<BufferLayout> windows;
      std::vector<const BufferLayout*> each;
      windows.reserve(targets.size());
      for (const BufferPlan& target : targets)
        each.push_back(&windows.emplace_back(window_of(target, first, offset)));
      const Result<PaddingPlan> agreed = Negotiation{each, candidates_, plan_}.run();
      if (!agreed) break;
      offset = padded(windows.front(), *agreed).root->members.back().offset.value_or(0);
      const Type& part = *windows.front().root->type;
      for (const PaddingPlan::Insertion& added :
           agreed->insertions | std::views::drop(plan_.insertions.size())) {
        if (added.owner == &part) {
          own.push_back({&type.fields[first + (added.after - part.fields.data())], &type, added.members});
        } else {
          plan_.insertions.push_back(added);
        }
      }
    }
    plan_.insertions.append_range(own);
  }

  std::span<const Members> candidates_;
  std::set<const Type*> seen_;
  PaddingPlan plan_;
};

/// Adds those of `fillings` that move no byte. Nearly always that is all of them, which takes one trial.
void add_harmless(PaddingPlan& plan, std::span<const PaddingPlan::Insertion> fillings,
                  const BufferLayout& buffer) {
  if (fillings.empty()) return;
  plan.insertions.append_range(fillings);
  if (differences(buffer, padded(buffer, plan)).empty()) return;
  plan.insertions.resize(plan.insertions.size() - fillings.size());
  if (fillings.size() == 1) return;
  add_harmless(plan, fillings.first(fillings.size() / 2), buffer);
  add_harmless(plan, fillings.subspan(fillings.size() / 2), buffer);
}

}  // namespace

BufferLayout padded(const BufferLayout& buffer, const PaddingPlan& plan) {
  std::map<NamePlace, Members> added;
  for (const PaddingPlan::Insertion& each : plan.insertions)
    added[{each.after->name_range.file, each.after->name_range.begin}].append_range(each.members);
  return lay_out_buffer({padded(buffer.root->type, added), buffer.options});
}

Result<PaddingPlan> plan_agreement(std::span<const BufferLayout* const> targets) {
  const std::vector<LayoutNumber> written = numbers_of(*targets.front());
  std::vector<BufferPlan> contents;
  for (const BufferLayout* target : targets) {
    const std::vector<LayoutNumber> numbers = numbers_of(*target);
    if (!std::ranges::equal(numbers, written, {}, &LayoutNumber::path, &LayoutNumber::path))
      return fail("its members are not of the same kinds on every target");
    if (!std::ranges::all_of(numbers, [](const LayoutNumber& number) { return number.value.has_value(); }))
      return fail("some of its offsets are unknown");
    contents.push_back({target->root->type, target->options});
  }
  const std::vector<Members> runs = candidates(narrowest_scalar(*targets.front()->root->type));
  WindowedDraft draft{runs};
  draft.add(contents);
  // The whole buffer has the last word.
  return Negotiation{targets, runs, draft.take()}.run();
}

PaddingPlan plan_filling(const BufferLayout& buffer, const TypeLayout& holed) {
  constexpr Bytes largest_hole = 256;
  const std::optional<Scalar> narrow = narrowest_scalar(*buffer.root->type);
  const Bytes narrow_size = narrow >= Scalar::int16 ? 2 : 1;
  std::vector<PaddingPlan::Insertion> fillings;
  for (const MemberLayout& member : holed.members) {
    if (!member.field->name_range) continue;
    const Bytes hole = member.padding_after.value_or(0);
    if (hole == 0 || hole > largest_hole || (hole % 4 != 0 && (!narrow || hole % narrow_size != 0))) continue;
    Members members(hole % 4 / narrow_size, filler(narrow.value_or(Scalar::uint32)));
    members.insert(members.end(), hole / 4, filler(Scalar::uint32));
    fillings.push_back({member.field, holed.type.get(), std::move(members)});
  }
  PaddingPlan plan;
  add_harmless(plan, fillings, buffer);
  return plan;
}

}  // namespace core
