// What tracing knows about a value. Values never change and equal ones share a number, so a whole memory is one
// number too: cheap to copy, to compare and to use as a key.
#pragma once

#include "core/backends/spirv/source_lines.hpp"

namespace core::spirv {

// NOLINTNEXTLINE(performance-enum-size): every other value has a number too
enum class ValueId : std::uint32_t {
  nothing,  // undefined, or not reached yet; joining it changes nothing
  unknown,
};

/// Why a value differs between invocations. Of two causes the greater is kept.
struct Cause {
  bool is_certain = false;  // and does not depend on how the shader is drawn
  Id source = 0;            // an input variable or an atomic's result; 0 when there is no cause

  auto operator<=>(const Cause&) const = default;
};

/// As a settled source: all of them.
inline constexpr Id every_source = 0xFFFF'FFFF;

struct Traits {
  Cause varies;
  bool is_marked = false;  // NonUniform
  bool first_invocation = false;
  /// For a condition such as `i == 3`: the source that may no longer vary where it holds, or where it fails.
  Id settles_if_true = 0;
  Id settles_if_false = 0;

  Traits& operator|=(const Traits& other);
  auto operator<=>(const Traits&) const = default;
};

/// One index of an access chain or an extraction.
struct Step {
  ValueId index = ValueId::unknown;
  std::uint32_t position = 0;  // of the operation
  Place place;

  auto operator<=>(const Step&) const = default;
};

/// What a pointer or a handle leads to.
struct Referent {
  Id variable = 0;             // 0 when tracing failed
  std::uint32_t capacity = 0;  // steps that are kept; for a resource, those that choose the descriptor
  std::vector<Step> steps;

  auto operator<=>(const Referent&) const = default;
};

struct Part {
  static constexpr std::uint32_t others = 0xFFFF'FFFF;  // stands for every index that is not listed
  std::uint32_t index = 0;
  ValueId value = ValueId::nothing;

  auto operator<=>(const Part&) const = default;
};

/// It has `parts` and nothing else, or else what it says holds for all of its parts.
struct Value {
  std::vector<Part> parts;  // sorted
  Traits traits;            // for a pointer, those of its address
  std::optional<std::uint64_t> constant;
  Place passed_at;  // the outermost call that it was an argument of, if that was noted
  std::vector<Referent> referents;

  auto operator<=>(const Value&) const = default;
};

class Values {
 public:
  /// Once `budget` units of work are done, answers are quick and worthless.
  explicit Values(std::size_t budget);

  [[nodiscard]] bool is_exhausted() const { return work_ > budget_; }
  void spend(std::size_t work) { work_ += work; }
  void exhaust() { work_ = budget_ + 1; }

  /// The reference stays valid.
  [[nodiscard]] const Value& operator[](ValueId id) const { return *entries_[std::to_underlying(id)].value; }
  /// Of all its parts together.
  [[nodiscard]] Traits traits_of(ValueId id) const { return entries_[std::to_underlying(id)].traits; }

  ValueId make(Value value);
  ValueId constant(std::uint64_t number) { return make({.constant = number}); }
  ValueId composite(std::span<const ValueId> parts);

  /// What is known of a value that is one or the other.
  ValueId join(ValueId a, ValueId b);
  ValueId with_traits(ValueId id, const Traits& traits);

  [[nodiscard]] ValueId part(ValueId whole, std::uint32_t index) const;
  ValueId with_part(ValueId whole, std::uint32_t index, ValueId part);

  /// A pointer, or an array of handles, one index further on.
  ValueId advance(ValueId pointer, const Step& step);
  ValueId extract(ValueId whole, std::span<const Step> path);
  ValueId insert(ValueId whole, std::span<const Step> path, ValueId part);

  /// A memory is a tree of parts, so that a store copies little of it.
  static constexpr std::uint32_t most_cells = 1U << 16U;
  [[nodiscard]] ValueId cell(ValueId memory, std::uint32_t number) const;
  ValueId with_cell(ValueId memory, std::uint32_t number, ValueId contents);

 private:
  struct Entry {
    const Value* value;
    Traits traits;
    std::size_t depth = 0;
  };

  [[nodiscard]] std::vector<Part> parts_of(ValueId id) const;
  [[nodiscard]] std::optional<std::uint32_t> known_index(const Step& step) const;
  ValueId join_parts(ValueId a, ValueId b);
  ValueId join_wholes(const Value& a, const Value& b);

  std::map<Value, ValueId> numbers_;
  std::vector<Entry> entries_;
  std::map<std::pair<ValueId, ValueId>, ValueId> joins_;
  std::size_t budget_;
  std::size_t work_ = 0;
};

}  // namespace core::spirv
