#include "core/languages/builtin_docs.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/language.hpp"
#include "core/languages/vocabulary.hpp"
#include "core/sema/dialect.hpp"
#include "tests/ide/marked_shader.hpp"

namespace tests {
namespace {

/// Each overload too.
std::vector<core::SymbolId> builtins_of(const core::SymbolTable& symbols) {
  std::vector<core::SymbolId> all;
  symbols.visit_symbols([&all](core::SymbolId id, const core::Symbol&) { all.push_back(id); });
  symbols.visit_deferred_names([&](std::string_view name) {
    for (core::SymbolId id = symbols.newest(core::ScopeId::builtins, name); id != core::SymbolId::none;
         id = symbols[id].previous)
      all.push_back(id);
  });
  return all;
}

/// Of all that the language has, but for the types that no symbol declares.
std::set<std::string> builtin_keys_of(const core::Declarations& source) {
  const core::ReadOptions& options = source.options();
  const core::SymbolTable& symbols = *options.dialect->builtins().symbols;
  std::set<std::string> keys;
  for (const core::SymbolId id : builtins_of(symbols)) {
    keys.insert(core::BuiltinDocs::key_of(symbols, id));
    for (const core::ParameterType& parameter : symbols[id].parameters) {
      if (!parameter.type->is(core::TyKind::opaque)) continue;
      keys.insert(parameter.type->lowered->name);
      keys.insert("type::" + parameter.type->lowered->name);
    }
  }
  for (const auto& [kind, prefix] :
       {std::pair{core::WordKind::semantic, "semantic::"}, std::pair{core::WordKind::attribute, "attribute::"},
        std::pair{core::WordKind::layout_qualifier, "layout::"}}) {
    for (const bool is_in_body : {false, true}) {
      const core::Surroundings here{.source = &source, .is_in_body = is_in_body};
      for (const core::Word& word : core::support_of(options.language).vocabulary()->words(kind, here))
        keys.insert(prefix + core::lowercase(word.text));
    }
  }
  return keys;
}

}  // namespace

TEST_CASE("each description is a sentence about a built-in that exists") {
  const std::string file = GENERATE("a.glsl", "a.hlsl", "a.slang");
  const MarkedShader shader{file, ""};
  const core::ReadOptions& options = shader.declarations().options();
  const core::BuiltinDocs& docs = *core::support_of(options.language).builtin_docs();
  const std::set<std::string> known = builtin_keys_of(shader.declarations());
  for (const std::string_view key : docs.keys()) {
    CAPTURE(file, key);
    const auto named = std::ranges::find_if(
        known, [key](const std::string& each) { return core::BuiltinDocs::matches(key, each); });
    CHECK((named != known.end() || options.dialect->builtin_type(key, options).lowered));
    const std::string_view name = named != known.end() ? std::string_view{*named} : key;
    REQUIRE(docs.find(name) != nullptr);
    CHECK(docs.find(name)->text.ends_with('.'));
    const std::string link = docs.find(name)->link_for(name);
    CHECK((link.starts_with("https://") && link.find_first_of(" *{()") == std::string::npos));
  }
}

TEST_CASE("a description that names parameters names those of each overload") {
  const core::SymbolTable& symbols = *core::read_options_for(core::Language::glsl).dialect->builtins().symbols;
  const core::BuiltinDocs& docs = *core::support_of(core::Language::glsl).builtin_docs();
  for (const core::SymbolId id : builtins_of(symbols)) {
    const std::vector<core::ParameterType>& parameters = symbols[id].parameters;
    const core::BuiltinDoc* doc = docs.find(core::BuiltinDocs::key_of(symbols, id));
    if (doc == nullptr || parameters.empty() ||
        parameters.front().node.child(core::SyntaxKind::declarator).token())
      continue;
    CAPTURE(core::spell(symbols[id].node.tokens()));
    CHECK(doc->parameter_names(parameters.size(), parameters.front().type->lowered->name).size() >=
          parameters.size());
  }
}

}  // namespace tests
