#include "core/languages/slang/dialect.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/languages/hlsl/builtin_types.hpp"
#include "core/languages/hlsl/dialect.hpp"

namespace core {
namespace {

bool is_slang_qualifier(std::string_view word) {
  static const std::set<std::string_view> words{
      std::from_range,
      split("public private internal override constexpr no_diff dyn __exported __global __constref __ref "
            "__extern_cpp coherent readonly writeonly restrict",
            ' ')};
  return words.contains(word) || hlsl_dialect().grammar().is_qualifier(word);
}

class SlangDialect : public HlslDialect {
 public:
  SlangDialect()
      : HlslDialect({.is_qualifier = is_slang_qualifier,
                     .has_cpp_declarations = true,
                     .has_annotations = true,
                     .has_casts = true,
                     .has_generics = true,
                     .has_list_expressions = true,
                     .has_pointers = true,
                     .has_dotted_paths = true,
                     .has_scoped_enums = true,
                     .ends_types_with_semicolon = false},
                    {.conversions = Conversions::any,
                     .constants_need_static = true,
                     .has_modules = true,
                     .has_untyped_literals = true,
                     .has_raw_memory = true,
                     .length_method = "getCount"}) {}

  [[nodiscard]] BuiltinType builtin_type(std::string_view name, const ReadOptions& /*options*/) const override {
    if (name == "Ptr") return {make_type({.kind = TypeKind::pointer, .name = "Ptr"})};
    return hlsl_type(name, true);
  }

  [[nodiscard]] std::vector<std::string_view> builtin_texts() const override {
    std::vector<std::string_view> texts = HlslDialect::builtin_texts();
    texts.emplace_back(
#include "core/languages/slang/builtins.inc"
    );
    return texts;
  }

  void place(Field& field, const FieldSite& site) const override {
    HlslDialect::place(field, site);
    // Slang ignores a majorness keyword on an array, though not on the typedef of its elements.
    if (field.type->kind == TypeKind::array && site.qualifiers->majorness() != Majorness::inherited)
      field.type = with_majorness(field.type, Majorness::inherited);
  }

  [[nodiscard]] bool needs_16_bit_types(Tokens /*tokens*/) const override { return false; }

 protected:
  [[nodiscard]] bool is_dxil(const ReadOptions& /*options*/) const override { return false; }
};

}  // namespace

const Dialect& slang_dialect() {
  static const SlangDialect dialect;
  return dialect;
}

}  // namespace core
