// Lays out a Rust type by the Reference's chapter "Type layout", for a 64-bit target. A struct that derives
// encase's ShaderType is laid out as encase writes it, which is by WGSL's rules and whatever its repr.
#pragma once

#include "core/host/common/host_constants.hpp"
#include "core/host/rust/rust_libraries.hpp"
#include "core/host/rust/rust_modules.hpp"

namespace core::rust {

Result<SizedType> layout_of(const Item& item, Modules& modules, Manifests& manifests);

/// Types and constants are read together, since each can be defined by the other.
class LayoutReader {
 public:
  LayoutReader(Modules& modules, Manifests& manifests, bool is_serialized)
      : modules_(&modules), manifests_(&manifests), is_serialized_(is_serialized) {}

  Result<SizedType> read_item(const Item& item);

 private:
  // rust_layout.cpp
  Result<SizedType> read_type(const Scope& scope, const HostNode& type);
  Result<SizedType> read_array(const Scope& scope, const HostNode& element, const HostNode& length);
  Result<SizedType> read_named(const Scope& scope, const HostNode& type);
  Result<SizedType> read_library(const Scope& scope, const HostNode& type, const QualifiedName& path);
  Result<SizedType> read_numbers(const Scope& scope, LibraryType type, std::vector<HostNode> arguments);
  Result<SizedType> read_record(const Item& item);
  Result<SizedType> read_field(const Item& item, const Member& field, std::size_t index);
  Result<SizedType> read_enum(const Item& item);

  // rust_constants.cpp
  Result<HostInteger> evaluate(const Scope& scope, const HostNode& expression);
  Result<std::uint64_t> evaluate_length(const Scope& scope, const HostNode& expression);
  Result<HostInteger> evaluate_operation(const Scope& scope, const HostNode& expression);
  Result<HostInteger> evaluate_path(const Scope& scope, const HostNode& path);
  Result<HostInteger> evaluate_call(const Scope& scope, const HostNode& call);
  Result<HostInteger> evaluate_as(const Scope& scope, const HostNode& value, const HostNode& type);
  Result<HostInteger> evaluate_variant(const Item& enumeration, const std::string& name);

  Modules* modules_;
  Manifests* manifests_;
  bool is_serialized_;
  ReadingBudget budget_;
};

}  // namespace core::rust
