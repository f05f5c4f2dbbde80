// SPIR-V as text. Plain values, so they can cross to another process.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/path.hpp"

namespace core {

struct AssemblyPlace {
  std::uint32_t line = 0;    // from 1; 0 when unknown
  std::uint32_t column = 0;  // in bytes from 1

  bool operator==(const AssemblyPlace&) const = default;
};

struct AssemblyError {
  std::string message;
  AssemblyPlace place;
};

struct AssemblyId {
  std::string name;  // as written, with its `%`
  std::uint32_t number = 0;
  AssemblyPlace definition;         // of the `%`
  std::vector<AssemblyPlace> uses;  // every other place that spells it
  std::string resource;             // for a resource's variable, its CompiledResource::name
  std::string struct_name;          // for a struct, its CompiledType::type_name
};

struct Assembly {
  /// Empty when the text does not assemble. A variable or struct with no OpName is named as it is written,
  /// so that reflection calls it `%name`.
  std::vector<std::uint32_t> words;
  std::optional<AssemblyError> error;  // the assembler's, or else the validator's
  std::vector<AssemblyId> ids;         // in order of definition; with no numbers when `words` is empty
};

struct DisassemblyLine {
  std::string text;
  Path path;               // of the source that it came from
  std::uint32_t line = 0;  // from 1; 0 when it has none
};

struct Disassembly {
  std::vector<DisassemblyLine> lines;
};

/// Turns a compiler's name for a file into ours.
using SourceNamer = std::function<Path(const Path&)>;

}  // namespace core
