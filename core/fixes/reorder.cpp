#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/member_text.hpp"
#include "core/layout/buffer_layout.hpp"
#include "core/layout/smallest_order.hpp"
#include "core/sema/declarations.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// A member's text with the comments that belong to it: those on the lines above, and the one after it.
struct Passage {
  SourceRange range;
  std::string text;  // a whole declaration
  bool ends_in_line_comment = false;
};

Passage passage_of(const Field& field, Tokens tokens) {
  const SourceFile& file = *field.end.file;
  const bool is_first = token_from(tokens, field.specifiers.end)->range == field.name_range;
  const Token* first = token_from(tokens, is_first ? field.specifiers.begin : field.name_range.begin);
  const auto begin = static_cast<SourceOffset>(
      file.text().find_first_not_of(" \t\r\n", end_of_trailing_comment(file, first[-1].range.end)));
  const SourceOffset end = end_of_trailing_comment(file, field.end.end);
  const std::string_view above = SourceRange{&file, begin, first->range.begin}.text();
  const std::string_view after = SourceRange{&file, field.end.end, end}.text();
  return {.range = {&file, begin, end},
          .text = fmt::format("{}{}{};{}", above, is_first ? "" : fmt::format("{} ", field.specifiers.text()),
                              SourceRange{&file, first->range.begin, field.end.begin}.text(), after),
          .ends_in_line_comment = after.contains("//")};
}

Result<std::vector<TextEdit>> reorder_edits(const Type& type, std::span<const MemberLayout> members,
                                            const std::vector<std::size_t>& order, const Declarations& source) {
  for (const MemberLayout& member : members) {
    if (const Result<void> editable = check_editable(*member.field); !editable)
      return std::unexpected(editable.error());
    if (member.field->end.file != type.end.file) return fail("'{}' is in another file", member.field->name);
    if (has_initializer(*member.field))
      return fail("the initializer of '{}' may read the members before it", member.field->name);
  }
  const SourceFile& file = *type.end.file;
  const Tokens tokens = written_tokens(source, file);
  const Token* first = token_from(tokens, members.front().field->specifiers.begin);
  if (std::ranges::contains(first - 1, token_from(tokens, type.end.begin), "#", &Token::text) ||
      !is_one_of(first[-1].text, {"{", ";", "}"}))
    return fail("there are preprocessor directives among the members of '{}'", type.name);

  std::vector<Passage> passages;
  for (const MemberLayout& member : members) passages.push_back(passage_of(*member.field, tokens));
  const std::string_view line_break = file.text().contains("\r\n") ? "\r\n" : "\n";
  std::vector<TextEdit> edits;
  for (const auto& [place, from] : std::views::zip(passages, order)) {
    std::string text = passages[from].text;
    const std::size_t next = file.text().find_first_not_of(" \t", place.range.end);
    if (passages[from].ends_in_line_comment && file.text()[next] != '\r' && file.text()[next] != '\n')
      text += line_break;
    if (text != place.range.text()) edits.push_back({place.range, std::move(text)});
  }
  return edits;
}

/// What it takes as an element, or up to the unsized array that ends it.
std::optional<Bytes> extent_of(const BufferLayout& buffer) {
  return buffer.root->unsized_tail() != nullptr ? buffer.root->unsized_tail()->offset : buffer.size;
}

}  // namespace

std::optional<Fix> reorder_members(const FixContext& context, const StructUse& use) {
  constexpr std::size_t max_members = 1000;
  const Type& type = *use.layout->type;
  BufferPlan plan{use.layout->type, use.buffer().options};
  plan.options.is_block &= use.is_root();
  plan.options.majorness = use.majorness;
  const BufferLayout before = lay_out_buffer(plan);

  // Inherited members stay first, and an array whose length can still change stays last.
  std::span<const MemberLayout> members = before.root->members;
  const auto is_inherited = [&type](const MemberLayout& member) {
    return std::less{}(member.field, type.fields.data()) || std::less{}(&type.fields.back(), member.field);
  };
  members = members.subspan(std::ranges::count_if(members, is_inherited));
  if (!members.empty() &&
      (members.back().field->type->is_unsized_array() || members.back().field->type->is_specialized))
    members = members.first(members.size() - 1);
  const auto is_movable = [](const MemberLayout& member) {
    return member.offset && member.layout->size && !member.field->offset && !member.field->align &&
           !member.field->bit_width;
  };
  if (members.size() < 2 || members.size() > max_members || !extent_of(before) ||
      !std::ranges::all_of(members, is_movable))
    return std::nullopt;

  const MemberLayout* inherited = members.data() == before.root->members.data() ? nullptr : members.data() - 1;
  const std::vector<std::size_t> order =
      smallest_order(members, inherited != nullptr ? *members.front().offset : 0, plan.options);
  Type reordered = type;
  for (const auto& [member, from] : std::views::zip(members, order))
    reordered.fields[member.field - type.fields.data()] = *members[from].field;
  plan.contents = make_type(std::move(reordered));
  const std::optional<Bytes> extent = extent_of(lay_out_buffer(plan));
  if (!extent || *extent >= *extent_of(before)) return std::nullopt;
  return Fix{.title = fmt::format("Reorder '{}' to save {} of {} bytes under {}", type.name,
                                  *extent_of(before) - *extent, *extent_of(before), before.packing),
             .edits = reorder_edits(type, members, order, *context.source),
             .change = Change::order,
             .types = {&type}};
}

}  // namespace core
