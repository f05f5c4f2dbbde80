// DXC checks a packoffset three times: its front end does for every target, and for SPIR-V its back end and
// then the validator do too. Each check here refuses no more than its model does.
#include "core/languages/hlsl/packoffset_errors.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/languages/hlsl/macros.hpp"
#include "core/layout/layout_engine.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

constexpr Bytes register_bytes = 16;
constexpr Bytes register_component_bytes = 4;

std::optional<Bytes> packoffset_of(const Field& field) {
  const bool is_packed = field.offset && field.offset->syntax == OffsetSyntax::packoffset;
  return is_packed ? std::optional{field.offset->bytes} : std::nullopt;
}

bool has_min_precision(const TypeRef& type) {
  return any_part(*type, [](const Type& part) { return part.scalar == Scalar::min16; });
}

class PackoffsetCheck {
 public:
  PackoffsetCheck(const Declarations& source, ShaderFacts& facts) : source_(&source), facts_(&facts) {}

  void run() {
    for (const TokenIndex at : source_->malformed_packoffsets)
      report(source_->token(at).range,
             "a packoffset is a register with at most one of x, y, z and w, as in c2.y");
    for (const TypeRef& type : declared_types(*source_)) {
      for (const Field& field : type->fields) refuse_any(field);
    }
    for (const Variable& variable : source_->variables) {
      if (!variable.block_name) refuse_any(variable.field);
      if (variable.is_block) check_block(variable);
    }
    if (source_->options().target != Target::vulkan) return;
    for (const Resource& resource : facts_->resources) {
      if (resource.layout && resource.members_are_global) check_spirv(*resource.layout, resource.used == true);
    }
  }

 private:
  /// One error for each place.
  void report(const SourceRange& range, std::string message) {
    if (std::ranges::contains(reported_, range)) return;
    reported_.push_back(range);
    facts_->problems.push_back({ProblemKind::error, range, std::move(message)});
  }

  void refuse_any(const Field& field) {
    if (packoffset_of(field))
      report(field.name_range,
             fmt::format("'{}' has a packoffset, which only a direct member of a cbuffer or a tbuffer may",
                         field.name));
  }

  void check_block(const Variable& block) {
    const std::vector<Field>& fields = block.field.type->fields;
    for (const Field& field : fields) check_component(field);
    const bool lifts_unpacked = std::ranges::any_of(source_->variables, [&block](const Variable& each) {
      return each.block_name == block.field.name_range && !packoffset_of(each.field);
    });
    const auto is_packed = [](const Field& field) { return packoffset_of(field).has_value(); };
    if (std::ranges::all_of(fields, is_packed) && !lifts_unpacked) check_overlaps(fields);
  }

  /// DXC counts components, whatever their size.
  void check_component(const Field& field) {
    const Bytes component = packoffset_of(field).value_or(0) % register_bytes / register_component_bytes;
    const Type& type = *field.type;
    if (component == 0) return;
    if (type.kind == TypeKind::vector && component + type.rows > 4) {
      report(field.name_range,
             fmt::format("the packoffset of '{}' leaves {} of a register's components for a {}", field.name,
                         4 - component, type.name));
    } else if (type.kind == TypeKind::matrix || type.kind == TypeKind::array ||
               (type.kind == TypeKind::structure && !is_class(type))) {
      report(field.name_range,
             fmt::format(
                 "the packoffset of '{}' must start a register, as that of any struct, array or matrix must",
                 field.name));
    }
  }

  /// DXC's check asks for a struct, and lets a class through.
  [[nodiscard]] bool is_class(const Type& type) const {
    const auto name = std::ranges::find(source_->tokens, type.name_range, &Token::range);
    return name != source_->tokens.begin() && name != source_->tokens.end() && name[-1].is("class");
  }

  /// DXC measures each member without its padding, and lets two start at the same byte.
  void check_overlaps(const std::vector<Field>& fields) {
    std::vector<const Field*> sorted;
    for (const Field& field : fields) sorted.push_back(&field);
    std::ranges::stable_sort(sorted, {}, [](const Field* field) { return field->offset->bytes; });
    for (auto lower = sorted.begin(); lower != sorted.end(); ++lower) {
      const Field& field = **lower;
      const Bytes start = field.offset->bytes;
      const auto next = std::ranges::upper_bound(lower, sorted.end(), start, {},
                                                 [](const Field* each) { return each->offset->bytes; });
      if (next == sorted.end() || has_min_precision(field.type)) continue;
      const Bytes size = lay_out(field.type, {.packing = Packing::d3d_structured})->size.value_or(0);
      if ((*next)->offset->bytes >= start + size) continue;
      const auto [earlier, later] = std::minmax(*lower, *next);
      report(later->name_range,
             fmt::format("the packoffset of '{}' makes it overlap '{}'", later->name, earlier->name));
    }
  }

  /// The validator sees only the buffers that are used.
  void check_spirv(const BufferLayout& buffer, bool is_used) {
    const MemberLayout* previous = nullptr;
    for (const MemberLayout& member : buffer.root->members) {
      const Field& field = *member.field;
      const MemberLayout* before = std::exchange(previous, &member);
      if (!packoffset_of(field) || !member.offset) continue;
      if (before != nullptr && before->offset && before->layout->size &&
          *member.offset < *before->offset + *before->layout->size) {
        report(field.name_range,
               fmt::format(
                   "for SPIR-V, the packoffset of '{}' must be at or after the end of '{}', which is byte {}",
                   field.name, before->field->name, *before->offset + *before->layout->size));
      } else if (is_used && is_misaligned(member, buffer.options.packing)) {
        report(field.name_range, fmt::format("for SPIR-V, the packoffset of '{}' is not aligned for a {}",
                                             field.name, field.type->name));
      }
    }
  }

  /// Only 64-bit components can be. DXC does not validate the offsets of its DX layout.
  static bool is_misaligned(const MemberLayout& member, Packing packing) {
    const TypeLayout& layout = *member.layout;
    const bool is_numeric = layout.type->kind == TypeKind::scalar || layout.type->kind == TypeKind::vector;
    if (!is_numeric || packing == Packing::hlsl_cbuffer) return false;
    const Bytes within = *member.offset % register_bytes;
    const bool straddles = within != 0 && within + *layout.size > register_bytes;
    return *member.offset % component_size(layout) != 0 || (straddles && packing != Packing::scalar);
  }

  const Declarations* source_;
  ShaderFacts* facts_;
  std::vector<SourceRange> reported_;
};

}  // namespace

void add_packoffset_errors(const Evidence& evidence, ShaderFacts& facts) {
  const Declarations& source = *evidence.declarations;
  const bool has_dxc_verdict = evidence.compiled != nullptr && evidence.compiled->is_from_dxc;
  const Target target = source.options().target;
  const bool is_built_by_dxc = !is_hlsl_by_glslang(source.options().conventions) &&
                               (target == Target::d3d12 || target == Target::vulkan);
  // Under a rule that the user asked for, the layouts are not the compiler's.
  if (is_built_by_dxc && !has_dxc_verdict && source.sources.problems.empty() && !evidence.packing)
    PackoffsetCheck{source, facts}.run();
}

}  // namespace core
