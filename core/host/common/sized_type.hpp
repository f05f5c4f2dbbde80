// Builds a HostType from its parts, by the rule that C, Rust's repr(C), C#'s sequential layout and WGSL share:
// each member starts at the next multiple of its alignment.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/limits.hpp"
#include "core/base/result.hpp"
#include "core/host/common/host_inputs.hpp"

namespace core {

struct SizedType {
  HostType type;
  Bytes alignment = 1;
};

SizedType sized_scalar(HostKind kind, Bytes size);
/// A record with a member for each letter.
SizedType sized_vector(const SizedType& component, std::string_view letters);
/// Its stride is the element's size, rounded up to the element's alignment. It fails if no buffer could hold
/// it.
Result<SizedType> sized_array(SizedType element, std::uint64_t length);
/// With padding at its end, if `alignment` is more than it had.
SizedType aligned_to(SizedType type, Bytes alignment);

/// The type's name becomes the text of `written`.
SizedType spelled_as(SizedType type, const HostNode& written);
/// As the member, or the type, that is declared at `name`.
SizedType declared_at(SizedType type, std::string_view plain_name, const HostSyntax& name);

class RecordBuilder {
 public:
  /// No member is aligned to more than `pack`.
  explicit RecordBuilder(std::optional<Bytes> pack = {}) : pack_(pack) {}

  /// After the others, unless it has an `offset`. It takes at least `room` bytes.
  void add(SizedType member, std::optional<Bytes> offset = {}, Bytes room = 0);
  /// Of the member that ends last.
  [[nodiscard]] Bytes end() const { return end_; }
  /// With its size rounded up to its alignment. It fails if no buffer could hold it.
  Result<SizedType> finish(Bytes least_alignment = 1) &&;

 private:
  std::optional<Bytes> pack_;
  SizedType record_;
  Bytes end_ = 0;
};

/// Ends the reading of a type that contains itself, or that doubles at each level.
class ReadingBudget {
 public:
  template <class Step>
  auto spend_on(const Step& step) -> decltype(step()) {
    if (depth_ == limits::nesting || ++steps_ > limits::members)
      return fail("it is defined by way of itself, or has too many parts");
    ++depth_;
    auto result = step();
    --depth_;
    return result;
  }

 private:
  std::size_t depth_ = 0;
  std::size_t steps_ = 0;
};

/// The text of a node on one line, and cut short, to be quoted in a message.
std::string excerpt_of(const HostNode& node);

}  // namespace core
