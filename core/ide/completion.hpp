// What can be written at a place. docs/completion.md says what is offered, and in which order.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/workspace/unit.hpp"

namespace core {

enum class CompletionKind : std::uint8_t {
  text,  // a word of the file, where we cannot tell what it means
  keyword,
  variable,
  constant,
  field,
  property,
  function,
  method,
  type,
  enumeration,
  enumerator,
  type_parameter,
  name_space,
  macro,
  value,  // a semantic, a slot or the like
  file,
  folder,
};

/// All its texts are plain.
struct Completion {
  std::string label;  // which is also what it inserts
  CompletionKind kind = CompletionKind::text;
  std::string detail;  // its declaration, or a few words on it
  std::string offset;  // "offset 16", for a member that is in a buffer
  std::string documentation;
};

struct Completions {
  SourceRange typed;              // what any of them replaces; it ends at the cursor
  std::vector<Completion> items;  // the likeliest first
  bool is_incomplete = false;     // typing on may bring others
};

enum class CompletionTrigger : std::uint8_t {
  request,
  punctuation,  // which opens a list only where few things can follow it
};

/// At `offset` of the unit's file. `facts` give the offsets, and may be empty.
Completions completions_at(const Unit& unit, std::span<const ShaderFacts> facts, SourceOffset offset,
                           CompletionTrigger trigger = CompletionTrigger::request);

}  // namespace core
