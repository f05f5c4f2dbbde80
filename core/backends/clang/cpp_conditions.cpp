#include "core/backends/clang/cpp_conditions.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/enum_names.hpp"
#include "core/base/text.hpp"

namespace core::clang {
namespace {

/// Compilers and math libraries test many macros of their own, which are meant to be undefined. So are those by
/// which a shared header tells a shader from C++.
bool is_project_macro(std::string_view name) {
  static constexpr auto prefixes = names("_", "GLM_", "XM_", "GL_");
  return std::ranges::none_of(prefixes, [name](std::string_view each) { return name.starts_with(each); }) &&
         !is_one_of(name, {"defined", "true", "false", "and", "or", "not", "HLSL", "GLSL", "SLANG"});
}

/// A stand-in does not say which release its library is, nor what it has enabled.
bool is_left_out_of_stand_in(std::string_view name, const CppUnit& unit) {
  return (name.starts_with("GLM_") && unit.stand_ins().contains(StandIn::glm)) ||
         ((name.starts_with("XM_") || name.starts_with("_XM_")) &&
          unit.stand_ins().contains(StandIn::directx_math));
}

std::vector<std::string_view> macros_tested_by(Tokens directive, const CppUnit& unit) {
  std::vector<std::string_view> macros;
  if (std::ranges::any_of(directive, [](const Token& token) { return token.text.starts_with("__has_"); }))
    return macros;
  for (const Token& token : directive.subspan(2)) {
    if (token.is_name() && (is_project_macro(token.text) || is_left_out_of_stand_in(token.text, unit)))
      macros.push_back(token.text);
  }
  return macros;
}

}  // namespace

Conditions::Conditions(const CppUnit& unit, const CppCommand& command)
    : unit_(&unit), has_build_flags_(command.is_from_build) {
  for (const auto& [flag, value] : command.flags | std::views::pairwise) {
    if (flag == "-U") undefined_.insert(value);
  }
  const Library& library = unit.library();
  for (const Cursor& child : unit.children()) {
    if (child.kind == CursorKind::macro_definition)
      macros_.insert_or_assign(library.take(library.name_of(child)), child);
  }
}

void Conditions::find_groups(File& file) const {
  std::vector<std::size_t> open;
  for (Tokens rest = file.tokens; !rest.empty();) {
    const Tokens line{rest.begin(), std::ranges::find_if(rest.subspan(1), &Token::starts_line)};
    rest = rest.subspan(line.size());
    if (line.size() < 2 || !line[0].is("#")) continue;
    const std::string_view keyword = line[1].text;
    if (keyword.starts_with("if")) {
      open.push_back(file.groups.size());
      const bool gives_default = keyword == "ifndef" && line.size() > 2 && rest.size() > 3 &&
                                 rest[1].is("define") && rest[2].is(line[2].text) && !rest[3].starts_line;
      file.groups.push_back({.begin = line[0].range.begin,
                             .line = file.source->line_of(line[0].range.begin),
                             .default_for = gives_default ? line[2].text : ""});
    }
    if (open.empty()) continue;
    Group& group = file.groups[open.back()];
    if (keyword.starts_with("if") || keyword.starts_with("elif"))
      group.macros.append_range(macros_tested_by(line, *unit_));
    group.has_branches |= keyword == "else" || keyword.starts_with("elif");
    if (keyword != "endif") continue;
    group.end = line[1].range.end;
    open.pop_back();
  }
}

const Conditions::File& Conditions::file_of(Handle handle) {
  File& file = files_[handle];
  if (file.source) return file;
  file.source = std::make_shared<SourceFile>(Path{}, std::string{unit_->text_of(handle)});
  file.tokens = lex(file.source->text(), file.source.get(), file.arena);
  file.skipped = unit_->skipped_in(handle);
  find_groups(file);
  return file;
}

bool Conditions::is_within(Cursor macro, const Group& group, Handle file) const {
  const Place place = unit_->library().place_of(unit_->library().location_of(macro));
  return place.file == file && group.begin < place.offset && place.offset < group.end;
}

std::string Conditions::doubt_about(const Group& group, Handle file) {
  const std::vector<std::string>& missing = unit_->unread_headers();
  for (const std::string_view name : group.macros) {
    const auto macro = macros_.find(name);
    if (macro != macros_.end() && (name != group.default_for || !is_within(macro->second, group, file))) {
      if (std::string doubt = doubt_about_macro(name); !doubt.empty()) return doubt;
    } else if (!undefined_.contains(name)) {
      return fmt::format(
          "it depends on the macro {0}, tested at {1}, which {2} may define. Give -D{0} or -U{0} in host.flags",
          name, unit_->describe({file, group.line}),
          missing.empty() ? "the build" : fmt::format("the missing '{}'", missing.front()));
    }
  }
  return {};
}

std::string Conditions::doubt_about_macro(std::string_view name) {
  const auto macro = macros_.find(name);
  if (macro == macros_.end() || !is_project_macro(name)) return {};
  const auto [known, is_new] = macro_doubts_.try_emplace(macro->first);
  const Library& library = unit_->library();
  const Range extent = library.extent_of(macro->second);
  if (!is_new || unit_->is_in_library(library.start_of(extent))) return known->second;
  return known->second = doubt_about(library.place_of(library.start_of(extent)),
                                     library.place_of(library.end_of(extent)).offset);
}

std::string Conditions::doubt_about(const Place& begin, unsigned end) {
  if (begin.file == nullptr || (has_build_flags_ && unit_->unread_headers().empty())) return {};
  const File& file = file_of(begin.file);
  const auto starts = [](const Token& token) { return token.range.begin; };
  const Tokens tokens{std::ranges::lower_bound(file.tokens, begin.offset, {}, starts),
                      std::ranges::lower_bound(file.tokens, std::max(begin.offset, end), {}, starts)};
  // What is in a branch that is off matters only if that branch's own condition is in doubt.
  const auto is_off = [&](unsigned offset) {
    return std::ranges::any_of(file.skipped, [&](const auto& range) {
      return begin.offset <= range.first && range.first < offset && offset < range.second;
    });
  };
  for (const Group& group : file.groups) {
    if (group.end < begin.offset || group.begin > end || is_off(group.begin)) continue;
    // Around the text, a group with one branch only decides whether it exists, as an include guard does.
    const bool is_default = !tokens.empty() && tokens.front().is(group.default_for);
    if (group.begin < begin.offset && !group.has_branches && !is_default) continue;
    if (std::string doubt = doubt_about(group, begin.file); !doubt.empty()) return doubt;
  }
  // After a struct, an unknown macro for an attribute is taken for the name of a variable.
  for (const auto& [brace, name] : tokens | std::views::pairwise) {
    const bool is_attribute = name.text.contains("PACK") || name.text.contains("ALIGN");
    if (brace.is("}") && is_attribute && !macros_.contains(name.text) && !unit_->unread_headers().empty())
      return fmt::format("{} may be a macro of the missing '{}'", name.text, unit_->unread_headers().front());
  }
  for (const Token& token : tokens) {
    if (std::string doubt = token.is_name() ? doubt_about_macro(token.text) : ""; !doubt.empty()) return doubt;
  }
  return {};
}

}  // namespace core::clang
