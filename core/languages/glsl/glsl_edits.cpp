#include "core/languages/glsl/glsl_edits.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/path.hpp"
#include "core/base/text.hpp"
#include "core/languages/glsl/version.hpp"
#include "core/sema/body.hpp"

namespace core {
namespace {

/// It brought the qualifier `offset`, which Vulkan has in every version.
constexpr unsigned first_version_with_offset = 440;

/// The `sampler2D(textures[index], s)` around an index. It makes a new handle, which Vulkan needs marked too.
SourceRange combining_call(const SourceRange& index, const Declarations& source) {
  const auto starts_index = [&index](const Token& token) {
    return token.range.file == index.file && token.range.begin == index.begin;
  };
  const TokenIndex first = std::ranges::find_if(source.tokens, starts_index) - source.tokens.begin();
  const Body* body = body_at(source, first);
  if (body == nullptr) return {};
  const SyntaxNode call = body->node_at(first - 1).ancestor(SyntaxKind::call);
  const bool combines = call.is(SyntaxKind::call) && body->is_type(call.child(0)) &&
                        !call.first_token().from_macro &&
                        body->type_of(call)->lowered->resource.kind == ResourceKind::combined_sampler;
  return combines ? call.source_range() : SourceRange{};
}

/// Adds the directive below `#version`.
TextEdit requiring(std::string_view extension, const Declarations& source) {
  const SourceFile& file = *source.main_file();
  const Tokens tokens = source.main_tokens();
  const SourceOffset below = tokens.size() > 1 && tokens[1].is("version")
                                 ? file.line_start(file.line_of(tokens[1].range.begin) + 1)
                                 : file.line_start(1);
  return {{&file, below, below},
          fmt::format("#extension {} : require{}", extension, file.text().contains("\r\n") ? "\r\n" : "\n")};
}

class GlslSpelling final : public EditSpelling {
 public:
  [[nodiscard]] std::string filler_name(const Type& filler, const Declarations& source) const override {
    if (filler.scalar == Scalar::float16) return "float16_t";
    std::string name =
        filler.kind == TypeKind::vector ? "uvec4" : hlsl_name_of(filler.kind, filler.scalar, 1, 1);
    // In GLSL ES an integer's default precision differs between stages, and a block's must not.
    const bool needs_precision =
        filler.scalar == Scalar::uint32 && glsl_version_for(source.main_tokens(), source.options()).es;
    return needs_precision ? "highp " + name : name;
  }

  [[nodiscard]] std::optional<OffsetSyntax> offset_syntax(const StructUse& use, const Declarations& source,
                                                          Target target) const override {
    const bool is_block = use.is_root() && use.layout->type->name_range;
    const bool has_qualifier = traits_of(target).takes_spirv() ||
                               (traits_of(target).takes_glsl() &&
                                glsl_version_of(source.main_tokens()).number >= first_version_with_offset);
    return is_block && has_qualifier ? std::optional{OffsetSyntax::glsl_offset} : std::nullopt;
  }

  [[nodiscard]] Result<void> check_takes_offsets(const Declarations& reader) const override {
    if (traits_of(reader.options().target).takes_glsl() &&
        glsl_version_for(reader.main_tokens(), reader.options()).number < first_version_with_offset)
      return fail("{} is older than GLSL 4.40, which brought `offset`", reader.main_file()->path().name());
    return {};
  }

  [[nodiscard]] MarkExtras mark_extras(const SourceRange& index, const Declarations& source) const override {
    MarkExtras extras{.extension = "GL_EXT_nonuniform_qualifier"};
    if (const SourceRange call = combining_call(index, source)) {
      const std::string_view mark = traits_of(source.options().language).nonuniform_mark;
      extras.edits.push_back({{call.file, call.begin, call.begin}, fmt::format("{}(", mark)});
      extras.edits.push_back({{call.file, call.end, call.end}, ")"});
    }
    const auto enables = [&extras](const auto& file) {
      return std::ranges::contains(file->tokens, extras.extension, &Token::text);
    };
    if (std::ranges::none_of(source.sources.files, enables))
      extras.edits.push_back(requiring(extras.extension, source));
    return extras;
  }
};

}  // namespace

const EditSpelling& glsl_spelling() {
  static const GlslSpelling spelling;
  return spelling;
}

}  // namespace core
