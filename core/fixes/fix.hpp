#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/facts.hpp"
#include "core/model/text_edit.hpp"

namespace core {

struct Declarations;
class EditSpelling;
class FixProject;

/// What a fix does, which says what it could break.
enum class Change : std::uint8_t { code, slot, padding, order, offsets, split };

/// A proposal, made from one shader. Nobody may apply it before `check_fixes` has.
struct Fix {
  std::string title;
  Result<std::vector<TextEdit>> edits;  // which do not overlap; or why it cannot be done here
  bool is_safe = false;                 // it moves no byte and no slot on the first target
  Change change = Change::code;
  std::vector<const Type*> types;  // the structs and blocks whose members it changes
  std::string_view extension;      // of the language, which the new text needs
};

/// One variant of one file.
struct FixContext {
  std::span<const ShaderFacts> shaders;  // one for each target
  const Declarations* source = nullptr;  // of the first
  FixProject* project = nullptr;         // opened for this shader

  [[nodiscard]] const ShaderFacts& first() const { return shaders.front(); }
  /// Null when its language takes no edits.
  [[nodiscard]] const EditSpelling* spelling() const;
};

/// Gives the findings that an edit must not add. Lint rules offer fixes, so they lie above this folder.
using FaultFinder = std::vector<Finding> (*)(std::span<const ShaderFacts>);

/// The text of `file` after those of `edits` that are in it.
std::string edited_text(const SourceFile& file, std::vector<TextEdit> edits);

/// Why a fix is not applied, and what is left to do.
std::string refusal_of(const Error& reason);

/// "sky.hlsl:12", for the reason of a refusal.
std::string line_name_of(const SourceRange& range);

}  // namespace core
