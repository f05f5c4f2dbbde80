// Types and parameters that the parser passes over, read on demand from the finished declarations.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// What the parameters of a template stand for.
using TypeBindings = std::map<std::string, TypeRef, std::less<>>;

struct WrittenType {
  TypeRef type;  // unknown when its name is
  TokenIndex end = 0;
  std::string name;  // without its arguments
  std::vector<TypeRef> arguments;
};

/// The type that starts at `at`.
WrittenType type_written_at(const Declarations& source, TokenIndex at, const std::string& scope,
                            const TypeBindings& bindings = {});

struct Parameter {
  Field field;
  Qualifiers qualifiers;
  WrittenType written;  // without array dimensions
};

/// Of an HLSL or a Slang function.
std::vector<Parameter> parameters_of(const Declarations& source, const Function& function);

/// Null when `qualifiers` and `semantic` say nothing of a place between stages.
std::shared_ptr<const Linkage> linkage_of(const Qualifiers& qualifiers, const std::string& semantic);

}  // namespace core
