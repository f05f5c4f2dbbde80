// What a shader declares: its tokens, their tree, and a symbol for each name outside its bodies. Any of it may
// be half typed. It never changes, so any thread may read it. For what is inside a body, see body.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/code_uses.hpp"
#include "core/sema/qualifiers.hpp"
#include "core/sema/read_options.hpp"
#include "core/sema/symbols.hpp"
#include "core/syntax/preprocessor.hpp"

namespace core {

/// A variable or a block at file scope.
struct Variable {
  Field field;  // a block with no instance name has the block's name
  Qualifiers qualifiers;
  std::vector<Register> registers;
  TokenRange initializer;
  std::string scope;       // "", "Sky::" or "Sky::Cloud::"
  SourceRange block_name;  // of the cbuffer or tbuffer that a static or a resource was lifted out of
  bool is_block = false;   // a cbuffer, a tbuffer or a GLSL interface block
  bool members_are_global = false;
  SymbolId symbol = SymbolId::none;
};

/// A function with a body, or an accessor of a property, which has no name.
struct Function {
  std::string name;
  std::string scope;  // for a method, its struct's
  TypeRef result;
  Qualifiers qualifiers;
  std::string semantic;
  SourceRange name_range;
  TokenRange parameters;  // inside the parentheses
  TokenRange body;        // with its braces
  SymbolId symbol = SymbolId::none;
  ItemId item = 0;
};

/// A declaration whose names are resolved together, when one of them is first needed. The members of a struct
/// or a block are items of their own.
struct Item {
  SyntaxNode node;
  ScopeId scope = ScopeId::global;
  SymbolId visible_end = SymbolId::none;  // symbols from this one on are declared too late for it
  std::optional<ItemId> outer;            // the item whose tokens hold its own
  std::optional<std::uint32_t> function;  // among the Declarations'
};

/// The stretch of tokens that came from one Slang module. GLSL and HLSL have a single one.
struct Module {
  FileRef file;
  TokenRange tokens;
};

struct Snapshot;
class BodyCache;

struct Declarations : TokenStream {
  ReadOptions read_options;
  Sources sources;
  std::vector<Module> modules;       // each after those that it imports, so the main file's is last
  std::vector<IncludeEdge> imports;  // of the main module
  std::vector<TreeRef> trees;        // of all the tokens, in order; each root is a `module`

  std::shared_ptr<const SymbolTable> symbol_table = std::make_shared<SymbolTable>();
  std::vector<Item> items;  // in the order of their first tokens
  std::vector<Variable> variables;
  std::vector<Function> functions;  // in order
  CodeUses code;
  std::vector<TokenRange> unfinished;  // half-typed declarations, which have no `;` yet
  std::vector<TokenIndex> missing_semicolons;
  std::optional<Token> repaired_brace;  // of the main module, as `repair_braces` gives it
  std::vector<TokenIndex> malformed_packoffsets;
  std::optional<TokenIndex> effect_item;  // as in SyntaxTree
  /// If not empty, why `variables` may lack some.
  std::string doubt;
  Qualifiers uniform_defaults;  // as the last `layout(...) uniform;` left them
  Qualifiers buffer_defaults;
  std::shared_ptr<const Snapshot> snapshot;  // that these were continued from, if any
  std::shared_ptr<BodyCache> bodies;

  [[nodiscard]] const ReadOptions& options() const { return read_options; }
  [[nodiscard]] const SymbolTable& symbols() const { return *symbol_table; }
  [[nodiscard]] const FileRef& main_file() const { return modules.back().file; }
  /// Of the main file as it is written, with its directives.
  [[nodiscard]] Tokens main_tokens() const { return sources.files.front()->tokens; }
  /// Only a function at the file scope of the main module can be one.
  [[nodiscard]] bool can_be_entry_point(const Function& function) const {
    return function.scope.empty() && modules.back().tokens.contains(function.body.begin);
  }
  /// The innermost one that has the token.
  [[nodiscard]] std::optional<ItemId> item_at(TokenIndex index) const;
};

/// Where a token's text is written, which for one that a macro made is in the macro's definition. Empty for one
/// that was pasted or predefined.
SourceRange spelling_of(const Token& token, const Declarations& source);

}  // namespace core
