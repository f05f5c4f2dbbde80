// Lays out a C# struct by ECMA-335's "Controlling instance layout". A program may copy the struct's own memory
// or have it marshalled, on .NET or on Mono, and we cannot tell which. So there is a layout only where all of
// those give the same, or where only marshalling is possible.
#pragma once

#include "core/host/common/host_constants.hpp"
#include "core/host/csharp/csharp_names.hpp"

namespace core::csharp {

Result<SizedType> layout_of(const Declaration& type, Names& names);

/// What takes room in each instance: a field, or the field behind a property.
struct Storage {
  const Scope* scope = nullptr;
  HostNode declaration;  // with its attributes and modifiers
  HostNode type;
  HostNode identifier;
  HostNode length;  // of a fixed buffer

  [[nodiscard]] std::string describe() const;
};

/// Of one part of a struct, in order.
Result<std::vector<Storage>> storage_of(const Declaration& part);

/// Types and constants are read together, since each can be defined by the other.
class LayoutReader {
 public:
  explicit LayoutReader(Names& names) : names_(&names) {}

  Result<SizedType> read_declared(const Meaning& type);

 private:
  struct Placement {
    bool is_explicit = false;
    Bytes pack = 0;  // each is 0 unless it is stated
    Bytes size = 0;
    std::uint64_t inline_length = 0;
  };

  // csharp_layout.cpp
  Result<Placement> read_placement(const Meaning& type);
  Result<void> read_struct_layout(const Declaration& part, const HostNode& attribute, Placement& placement);
  Result<SizedType> read_struct(const Meaning& type, const Placement& placement,
                                const std::vector<Storage>& fields);
  Result<Bytes> read_offset(const Storage& field);
  Result<SizedType> read_field(const Storage& field);
  Result<SizedType> read_type(const Scope& scope, const HostNode& type, bool is_sized_as_in_memory = false);

  // csharp_constants.cpp
  Result<HostInteger> evaluate(const Scope& scope, const HostNode& expression);
  Result<Bytes> evaluate_count(const Scope& scope, const HostNode& expression);
  Result<HostInteger> evaluate_operation(const Scope& scope, const HostNode& expression);
  Result<HostInteger> evaluate_as(const Scope& scope, const HostNode& value, const HostNode& type);
  Result<HostInteger> evaluate_constant(const Declaration& constant);

  Names* names_;
  ReadingBudget budget_;
};

}  // namespace core::csharp
