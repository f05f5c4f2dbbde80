#include "core/languages/hlsl/use_by_slang.hpp"

#include <algorithm>

#include "core/languages/hlsl/macros.hpp"

namespace core {
namespace {

/// Slang fails on these, so to ask it would cost its start and give nothing.
bool is_beyond_slang(const Declarations& source) {
  return source.sources.include_cycle || source.effect_item ||
         mentions(source.tokens, {"template", "operator"});
}

/// Slang would compile other code than DXC does: it answers feature tests in its own way, and takes a `static`
/// after the type for no keyword.
bool misleads_slang(const Declarations& source) {
  return source.sources.feature_test ||
         std::ranges::any_of(source.variables, [&source](const Variable& variable) {
           return source.symbols()[variable.symbol]
               .node.parent()
               .child(SyntaxKind::type)
               .last_token()
               .is("static");
         });
}

}  // namespace

void prepare_for_slang(CompileRequest& request, const ReadOptions& options) {
  request.only_proves_use = true;
  // It is given DXC's macros, but for those that the user defines.
  std::vector<Define> macros = dxc_macros(options);
  std::erase_if(macros, [&request](const Define& macro) {
    return std::ranges::contains(request.defines, macro.name, &Define::name);
  });
  request.defines.insert(request.defines.begin(), macros.begin(), macros.end());
}

void add_use_by_slang(CompileResult& result, const CompileRequest& request, const Declarations& source,
                      Compiler& compiler) {
  if (request.entry_points.empty() || is_beyond_slang(source) || misleads_slang(source)) return;
  CompileResult compiled = compiler.compile(request);
  result.usage = std::move(compiled.usage);
  result.formats = std::move(compiled.formats);
}

}  // namespace core
