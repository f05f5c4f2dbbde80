#include "core/languages/glsl/loose_uniforms.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

/// GLSL 4.60, 4.4.3: each innermost member or element takes one, be it a matrix.
std::optional<std::uint64_t> uniform_locations_of(const Type& type) {
  constexpr std::uint64_t most = std::uint64_t{1} << 31;  // so that no product overflows
  if (type.kind == TypeKind::unknown || !type.doubt.empty()) return std::nullopt;
  if (type.kind == TypeKind::array) {
    const std::optional<std::uint64_t> each = uniform_locations_of(*type.element);
    if (!each || type.length.value_or(0) == 0 || type.is_specialized || type.length > most) return std::nullopt;
    return *each * *type.length <= most ? std::optional{*each * *type.length} : std::nullopt;
  }
  std::uint64_t total = type.kind == TypeKind::structure ? 0 : 1;
  for (const Field& field : type.fields) {
    const std::optional<std::uint64_t> count = uniform_locations_of(*field.type);
    if (!count || total + *count > most) return std::nullopt;
    total += *count;
  }
  return total;
}

bool is_precision(const Token& token) { return is_one_of(token.text, {"highp", "mediump", "lowp"}); }

/// GLSL ES 3.00, 4.5.4: a declaration has its own qualifier, else the last `precision` statement's for its
/// type, else the stage's.
class Precisions {
 public:
  Precisions(const Declarations& source, Stage stage) : source_(&source), stage_(stage) {
    for (const Item& item : source.items) {
      if (item.node.is(SyntaxKind::default_precision)) statements_.push_back(item.node);
    }
  }

  void add(const Field& field, const std::string& path, std::map<std::string, std::string>& all) const {
    const Type& type = *without_arrays(field.type);
    for (const Field& member : type.fields) add(member, path + "." + member.name, all);
    if (type.kind == TypeKind::structure || type.kind == TypeKind::unknown || type.scalar == Scalar::boolean)
      return;
    if (const std::string_view precision = of(field, type); !precision.empty()) all.emplace(path, precision);
  }

 private:
  [[nodiscard]] std::string_view of(const Field& field, const Type& type) const {
    const SyntaxNode name = syntax_at(*source_, field.name_range);
    if (!name || name.token().follows_doubt) return {};
    for (const SyntaxNode qualifier : name.parent().child(SyntaxKind::qualifiers).children()) {
      if (is_precision(qualifier.token())) return qualifier.token().text;
    }
    std::string_view group = is_floating(type) ? "float" : "int";
    if (type.kind == TypeKind::resource) group = type.name;
    const auto last = std::ranges::find_last_if(statements_, [&](SyntaxNode statement) {
      return statement.range().begin < name.range().begin &&
             statement.child(SyntaxKind::type).first_token().is(group);
    });
    return last.empty() ? default_for(group) : last.front().token().text;
  }

  [[nodiscard]] std::string_view default_for(std::string_view group) const {
    if (group == "sampler2D" || group == "samplerCube") return "lowp";
    if (stage_ == Stage::fragment) return group == "int" ? "mediump" : "";
    return group == "int" || group == "float" ? "highp" : "";
  }

  const Declarations* source_;
  Stage stage_;
  std::vector<SyntaxNode> statements_;  // at file scope
};

}  // namespace

std::vector<LooseUniform> loose_uniforms_of(const Declarations& source, std::optional<Stage> stage,
                                            bool is_es) {
  std::optional<Precisions> precisions;
  if (is_es && stage) precisions.emplace(source, *stage);
  std::vector<LooseUniform> all;
  for (const Variable& variable : source.variables) {
    const Field& field = variable.field;
    // A subroutine uniform has locations of another kind.
    if (!variable.qualifiers.has("uniform") || variable.is_block || variable.qualifiers.has("subroutine") ||
        without_arrays(field.type)->kind == TypeKind::unknown)
      continue;
    LooseUniform& uniform =
        all.emplace_back(field.name, field.type, field.name_range, variable.qualifiers.argument("location", 0),
                         uniform_locations_of(*field.type));
    if (precisions) precisions->add(field, field.name, uniform.precisions);
  }
  return all;
}

}  // namespace core
