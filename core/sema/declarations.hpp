// What the reader finds in a shader. Nothing here is type-checked, and any of it may be half typed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/code_uses.hpp"
#include "core/sema/symbols.hpp"
#include "core/syntax/brackets.hpp"
#include "core/syntax/preprocessor.hpp"

namespace core {

/// A keyword such as `static`, a GLSL layout qualifier, or an attribute such as `vk::binding`.
struct Qualifier {
  std::string name;
  std::vector<std::optional<std::uint64_t>> arguments;  // empty where we cannot evaluate one
  std::string text;                                     // the first argument, if it is a string
  TokenRange tokens;                                    // of an attribute's arguments
};

struct Qualifiers {
  std::vector<Qualifier> all;

  /// The last one wins, as in GLSL.
  [[nodiscard]] const Qualifier* find(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  /// Whichever of `choices` comes last, or empty.
  [[nodiscard]] std::string_view last_of(std::initializer_list<std::string_view> choices) const;
  [[nodiscard]] Majorness majorness() const;
  /// GLSL's "std140", "std430", "scalar", "packed" or "shared-layout", or empty.
  [[nodiscard]] std::string_view packing() const;
  /// `absent` when it was not written, and empty when it was but has no value that fits.
  [[nodiscard]] std::optional<std::uint32_t> argument(std::string_view name, std::size_t position,
                                                      std::optional<std::uint32_t> absent = std::nullopt) const;
};

/// `register(t2, space1)`. `register(space1)` has no letter and no index.
struct Register {
  char letter = '\0';
  std::optional<std::uint32_t> index;
  std::uint32_t space = 0;
  bool unreadable = false;
};

/// A variable or a block at file scope.
struct Variable {
  Field field;  // a block with no instance name has the block's name
  Qualifiers qualifiers;
  std::vector<Register> registers;
  TokenRange initializer;
  std::string scope;
  SourceRange block_name;  // of the cbuffer or tbuffer that a static or a resource was lifted out of
  bool is_block = false;   // a cbuffer, a tbuffer or a GLSL interface block
  bool members_are_global = false;
};

struct Function {
  std::string name;
  std::string scope;  // for a method, its struct's
  TypeRef result;
  Qualifiers qualifiers;
  std::string semantic;
  SourceRange name_range;
  TokenRange parameters;  // inside the parentheses
  TokenRange body;        // with its braces
};

/// The stretch of tokens that came from one Slang module. GLSL and HLSL have a single one.
struct Module {
  FileRef file;
  TokenRange tokens;
};

struct Snapshot;

struct Declarations {
  Sources sources;
  std::vector<Token> tokens;         // preprocessed, with balanced braces
  std::vector<Module> modules;       // each after those that it imports, so the main file's is last
  std::vector<IncludeEdge> imports;  // of the main module
  BracketPairs brackets;

  Symbols symbols;
  std::vector<Variable> variables;
  std::vector<Function> functions;  // definitions only, in order
  CodeUses code;
  std::vector<TokenRange> unfinished;  // half-typed declarations, which have no `;` yet
  std::vector<TokenIndex> missing_semicolons;
  std::vector<TokenIndex> malformed_packoffsets;
  /// The first effect syntax that Slang cannot skip: a technique, a state object, or a `>` within an
  /// annotation.
  std::optional<TokenIndex> effect_item;
  /// If not empty, why `variables` may lack some.
  std::string doubt;
  Qualifiers uniform_defaults;  // as the last `layout(...) uniform;` left them
  Qualifiers buffer_defaults;
  std::shared_ptr<const Snapshot> snapshot;  // that these were continued from, if any

  [[nodiscard]] const ReadOptions& options() const { return symbols.options; }
  [[nodiscard]] const FileRef& main_file() const { return modules.back().file; }
  /// Of the main file as it is written, with its directives.
  [[nodiscard]] Tokens main_tokens() const { return sources.files.front()->tokens; }
  [[nodiscard]] Tokens tokens_in(TokenRange range) const {
    return range.empty() ? Tokens{} : Tokens{tokens}.subspan(range.begin, range.end - range.begin);
  }
  /// An `end` token past either end.
  [[nodiscard]] const Token& token(TokenIndex index) const {
    static const Token end;
    return index < tokens.size() ? tokens[index] : end;
  }
  /// The index after the `>` of the argument list that opens at `index`, if it looks like one.
  [[nodiscard]] std::optional<TokenIndex> after_angle_list(TokenIndex index) const;
  /// The items of a comma-separated list.
  [[nodiscard]] std::vector<TokenRange> list_items(TokenRange list, bool angles_nest = false) const;
};

}  // namespace core
