// The variables of the interpreted program.
//
// A local has the value that it was last given on this path. Once a pointer to it has gone where it is not
// followed, it has escaped, and is unknown for good. A field or a global is shared by functions that run in
// an unknown order, so all writes to those are only listed.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/host/bindings/value.hpp"
#include "core/host/syntax/host_tree.hpp"

namespace core::flow {

class Snippet;

using Names = std::vector<std::pair<std::string_view, Place>>;

/// A lambda that captures by reference.
struct Closure {
  HostNode lambda;
  const Snippet* snippet = nullptr;
  Names names;
  std::vector<Place> captured;
};

/// The locals on one path through the code.
struct Locals {
  std::map<std::size_t, Value> values;
  bool is_reachable = false;

  bool operator==(const Locals&) const = default;
};

struct SharedWrite {
  Place place;
  Value value;
  std::string writer;  // the class of the function that was run
};

class Memory {
 public:
  Locals locals;
  std::vector<SharedWrite> shared_writes;
  std::string writer;

  Place add_local(std::string_view type, Value value);
  /// It is the same on every path.
  Place add_constant(Value value);
  [[nodiscard]] std::size_t variable_count() const { return variables_.size(); }
  /// Ends the locals that were added since there were `count`.
  void end_locals(std::size_t count);
  /// As declared, of the local that holds the place.
  [[nodiscard]] std::string_view type_at(const Place& place) const;

  [[nodiscard]] Value read(const Place& place) const;
  void write(const Place& place, Value value);
  /// It was changed, once, in an unknown way.
  void forget(const Place& place);
  void forget_locals();
  /// It may be changed at any time from now on.
  void escape(const Place& place);
  /// All that `value` points to escapes.
  void lose(const Value& value);

  /// What holds for both.
  Value join(const Value& one, const Value& other);
  void join(Locals& into, const Locals& other);

  /// A copy in which each pointer is replaced by the elements that it points to, as an API call reads them.
  [[nodiscard]] Value snapshot(const Value& value) const;

 private:
  struct Slot {
    std::string_view type;
    bool has_escaped = false;
    std::optional<Value> constant;
  };

  Value snapshot(const Value& value, int depth, std::size_t& budget) const;

  std::vector<Slot> variables_;
};

}  // namespace core::flow
