#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/sema/read_options.hpp"
#include "core/syntax/constant.hpp"
#include "core/syntax/evaluate.hpp"
#include "core/syntax/token.hpp"

namespace core {

/// A variable at file scope, or a member of a block that has no instance name.
struct GlobalName {
  std::size_t variable = 0;  // index into Declarations::variables
  bool is_block_member = false;
};

/// An HLSL `template <...> struct`, which is parsed anew for each set of arguments.
struct StructTemplate {
  struct Parameter {
    std::string name;
    TokenRange fallback;
  };
  std::vector<Parameter> parameters;
  TokenIndex keyword = 0;
  std::string scope;
  bool specialized = false;
};

/// The names of a shader, by qualified name. A scope is a prefix: "", "Sky::" or "Sky::Cloud::".
struct Symbols {
  template <class T>
  using Table = std::unordered_map<std::string, T>;

  ReadOptions options;
  Table<TypeRef> types;
  Table<std::optional<Constant>> constants;  // an empty one still hides outer names
  /// What specialization constants, and those computed from them, are with the values in the settings.
  Table<std::optional<Constant>> specialized;
  Table<GlobalName> globals;
  Table<std::vector<std::size_t>> functions;  // indices into Declarations::functions
  Table<StructTemplate> templates;
  std::vector<std::string> used_namespaces;  // as scopes

  /// Looks outwards from `scope`, then in the namespaces of using-directives.
  template <class T>
  [[nodiscard]] const T* find(const Table<T>& table, std::string_view name, std::string_view scope) const {
    for (const std::string& candidate : candidates(name, scope)) {
      if (const auto found = table.find(candidate); found != table.end()) return &found->second;
    }
    return nullptr;
  }

  /// A declared or a built-in type, or null.
  [[nodiscard]] TypeRef type(std::string_view name, std::string_view scope) const;
  /// For evaluating expressions written in `scope`. It refers to this object.
  [[nodiscard]] ConstantScope constant_scope(const std::string& scope) const;
  /// The same, but with the values in `specialized`.
  [[nodiscard]] ConstantScope specialized_scope(const std::string& scope) const;

 private:
  [[nodiscard]] std::vector<std::string> candidates(std::string_view name, std::string_view scope) const;
};

/// `Cloud` from `Sky::Cloud`.
std::string_view unqualified(std::string_view name);

}  // namespace core
