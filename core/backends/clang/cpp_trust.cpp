#include "core/backends/clang/cpp_trust.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/enum_names.hpp"
#include "core/base/text.hpp"

namespace core::clang {
namespace {

bool is_about_unknown_name(std::string_view message) {
  static constexpr auto starts = names("unknown type name", "use of undeclared identifier", "no type named",
                                       "no member named", "no template named");
  return std::ranges::any_of(starts, [message](std::string_view start) { return message.starts_with(start); });
}

}  // namespace

Trust::Stretch Trust::stretch_of(Cursor cursor) const {
  const Range extent = library_->extent_of(cursor);
  return {library_->place_of(library_->start_of(extent)), library_->place_of(library_->end_of(extent)).offset};
}

/// With what clang may have skipped on either side of it, such as an unknown macro for an alignment.
Trust::Stretch Trust::statement_of(Cursor declaration) const {
  Stretch stretch = stretch_of(declaration);
  const std::string_view text = unit_->text_of(stretch.begin.file);
  if (text.empty()) return stretch;
  std::size_t start = text.substr(0, stretch.begin.offset).find_last_of(";{}#");
  if (start != std::string_view::npos && text[start] == '#') start = text.find('\n', start);
  stretch.begin.offset = std::min(stretch.begin.offset, static_cast<unsigned>(start + 1));
  const std::size_t end = std::min(text.find_first_of(";=\n", stretch.end), text.size());
  stretch.end = std::max(stretch.end, static_cast<unsigned>(end));
  return stretch;
}

/// Whether it is in a part of a record that takes no room: a method, or the value that a member starts with.
bool Trust::is_harmless(const Diagnostic& error, Cursor record) const {
  const auto has_error = [&](Cursor part) {
    const Stretch stretch = stretch_of(part);
    return stretch.begin.offset <= error.place.offset && error.place.offset < stretch.end;
  };
  for (const Cursor& child : library_->children_of(record)) {
    if (child.kind == CursorKind::field) {
      const unsigned name = library_->place_of(library_->location_of(child)).offset;
      const std::string_view between =
          name < error.place.offset ? unit_->text_of(error.place.file).substr(name, error.place.offset - name)
                                    : "";
      if (!between.contains(';') && (between.contains('=') || between.contains('{'))) return true;
    } else if (is_function(child.kind) && has_error(child)) {
      // An unknown macro is taken for a method too, but one with other errors than a name.
      const std::vector<Cursor> parts = library_->children_of(child);
      return is_about_unknown_name(error.message) ||
             (!parts.empty() && parts.back().kind == CursorKind::block && has_error(parts.back()));
    }
  }
  return false;
}

std::string Trust::error_in(Cursor declaration, const Stretch& statement) const {
  const auto with_cause = [this](const std::string& text) {
    const std::vector<std::string>& missing = unit_->unread_headers();
    std::vector<std::string> headers;
    for (const std::string& each : missing) headers.push_back(fmt::format("'{}'", each));
    return missing.empty() ? text : fmt::format("{}, and {} cannot be found", text, join_some(headers, 3));
  };
  for (const Diagnostic& error : unit_->errors()) {
    const bool is_inside = error.place.file == statement.begin.file &&
                           statement.begin.offset <= error.place.offset && error.place.offset <= statement.end;
    if (is_inside && !is_harmless(error, declaration))
      return with_cause(fmt::format("{} has the error \"{}\"", unit_->describe(error.place), error.message));
  }
  if (library_->is_invalid(declaration) == 0) return {};
  return with_cause(
      fmt::format("the declaration at {} has an error", unit_->describe(stretch_of(declaration).begin)));
}

std::string Trust::condition_in(Cursor declaration, Stretch statement) {
  if (unit_->is_in_library(library_->location_of(declaration))) return {};
  statement.begin = stretch_of(declaration).begin;
  // A condition within a method moves no member.
  for (const Cursor& child : library_->children_of(declaration)) {
    const Stretch method = stretch_of(child);
    if (!is_function(child.kind) || method.begin.file != statement.begin.file) continue;
    if (std::string doubt = conditions_.doubt_about(statement.begin, method.begin.offset); !doubt.empty())
      return doubt;
    statement.begin.offset = method.end;
  }
  return conditions_.doubt_about(statement.begin, statement.end);
}

std::string Trust::doubt_about_text(Cursor declaration, const Stretch& statement) {
  std::string doubt = error_in(declaration, statement);
  if (doubt.empty()) doubt = condition_in(declaration, statement);
  has_doubted_text_ |= !doubt.empty();
  return doubt;
}

/// A record that is only named, as the scope of another name is, matters only where it `is_measured`.
std::string Trust::doubt_about_names_in(Cursor cursor, bool is_measured, unsigned end) {
  using enum CursorKind;
  for (const Cursor& child : library_->children_of(cursor)) {
    if (stretch_of(child).begin.offset >= end) break;
    const bool takes_no_room = is_function(child.kind) || child.kind == variable || child.kind == type_alias ||
                               child.kind == type_definition || child.kind == class_template ||
                               child.kind == enumeration;
    if (is_record(child.kind) || (takes_no_room && cursor.kind != alias_template)) continue;
    std::string doubt;
    if (child.kind == type_reference || child.kind == template_reference || child.kind == name_reference) {
      Cursor named = library_->referenced_by(child);
      if (named.kind == enumerator) named = library_->parent_of(named);
      const bool matters = named.kind == type_definition || named.kind == type_alias ||
                           named.kind == alias_template || named.kind == enumeration ||
                           named.kind == variable || named.kind == function ||
                           (is_measured && is_record(named.kind));
      if (matters) doubt = doubt_about(named);
    }
    if (doubt.empty()) doubt = doubt_about_names_in(child, is_measured || child.kind == size_of);
    if (!doubt.empty()) return doubt;
  }
  return {};
}

std::string Trust::doubt_about(Cursor declaration) {
  const Place name = library_->place_of(library_->location_of(declaration));
  if (name.file == nullptr) return {};
  // One template has many instances in one place, and only some of them may be invalid.
  if (library_->is_invalid(declaration) != 0) return doubt_about_text(declaration, statement_of(declaration));
  const auto [known, is_new] = known_.try_emplace({name.file, name.offset, declaration.kind});
  if (!is_new) return known->second;
  std::string doubt = switches_.doubt_about(declaration);
  if (doubt.empty()) doubt = doubt_about_text(declaration, statement_of(declaration));
  if (doubt.empty()) doubt = doubt_about_names_in(declaration, false);
  return known->second = std::move(doubt);
}

std::string Trust::doubt_about_type_of(Cursor variable) {
  const Place name = library_->place_of(library_->location_of(variable));
  const std::vector<Cursor> children = library_->children_of(variable);
  // With `auto`, the value gives the type.
  if (children.empty() || stretch_of(children.front()).begin.offset >= name.offset)
    return doubt_about(variable);
  Stretch statement = statement_of(variable);
  statement.end = static_cast<unsigned>(
      std::min<std::size_t>(statement.end, unit_->text_of(name.file).find_first_of("={", name.offset)));
  std::string doubt = doubt_about_text(variable, statement);
  return doubt.empty() ? doubt_about_names_in(variable, false, statement.end) : doubt;
}

}  // namespace core::clang
