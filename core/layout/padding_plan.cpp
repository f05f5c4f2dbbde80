#include "core/layout/padding_plan.hpp"

#include <algorithm>
#include <ranges>

#include "core/layout/buffer_layout.hpp"
#include "core/layout/layout_numbers.hpp"

namespace core {
namespace {

using Kind = LayoutNumber::Kind;
using Members = std::vector<TypeRef>;

/// No written member can have it.
constexpr std::string_view filler_name = "(padding)";

TypeRef padded(const TypeRef& type, const PaddingPlan& plan) {
  if (without_arrays(type)->kind != TypeKind::structure) return type;
  Type changed = *type;
  if (changed.element) changed.element = padded(changed.element, plan);
  changed.fields.clear();
  for (const Field& field : type->fields) {
    changed.fields.push_back(field);
    changed.fields.back().type = padded(field.type, plan);
    for (const PaddingPlan::Insertion& insertion : plan.insertions) {
      if (insertion.after->name_range != field.name_range) continue;
      for (const TypeRef& member : insertion.members)
        changed.fields.push_back({.name = std::string{filler_name}, .type = member});
    }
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
  explicit Negotiation(std::span<const BufferLayout* const> targets)
      : targets_(targets),
        written_(numbers_of(*targets.front())),
        candidates_(candidates(narrowest_scalar(*targets.front()->root->type))) {}

  Result<PaddingPlan> run() {
    for (const BufferLayout* target : targets_) {
      const std::vector<LayoutNumber> numbers = numbers_of(*target);
      if (!std::ranges::equal(numbers, written_, {}, &LayoutNumber::path, &LayoutNumber::path))
        return fail("its members are not of the same kinds on every target");
      if (!std::ranges::all_of(numbers, [](const LayoutNumber& number) { return number.value.has_value(); }))
        return fail("some of its offsets are unknown");
    }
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
  std::vector<Members> candidates_;
  PaddingPlan plan_;
};

}  // namespace

BufferLayout padded(const BufferLayout& buffer, const PaddingPlan& plan) {
  return lay_out_buffer({padded(buffer.root->type, plan), buffer.options});
}

Result<PaddingPlan> plan_agreement(std::span<const BufferLayout* const> targets) {
  return Negotiation{targets}.run();
}

PaddingPlan plan_filling(const BufferLayout& buffer, const TypeLayout& holed) {
  constexpr Bytes largest_hole = 256;
  const std::optional<Scalar> narrow = narrowest_scalar(*buffer.root->type);
  const Bytes narrow_size = narrow >= Scalar::int16 ? 2 : 1;
  PaddingPlan plan;
  for (const MemberLayout& member : holed.members) {
    if (!member.field->name_range) continue;
    const Bytes hole = member.padding_after.value_or(0);
    if (hole == 0 || hole > largest_hole || (hole % 4 != 0 && (!narrow || hole % narrow_size != 0))) continue;
    Members members(hole % 4 / narrow_size, filler(narrow.value_or(Scalar::uint32)));
    members.insert(members.end(), hole / 4, filler(Scalar::uint32));
    plan.insertions.push_back({member.field, holed.type.get(), std::move(members)});
    if (!differences(buffer, padded(buffer, plan)).empty()) plan.insertions.pop_back();
  }
  return plan;
}

}  // namespace core
