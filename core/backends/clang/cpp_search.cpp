#include "core/backends/clang/cpp_search.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <ranges>

#include "core/backends/clang/cpp_layout.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"

namespace core::clang {
namespace {

/// Drops the candidates that lack a merit, if any has it.
void prefer(auto& candidates, const auto& has_merit) {
  if (std::ranges::any_of(candidates, has_merit)) std::erase_if(candidates, std::not_fn(has_merit));
}

bool is_template_or_directive(CursorKind kind) {
  using enum CursorKind;
  return kind == class_template || kind == partial_specialization || kind == function_template ||
         kind == alias_template || (kind >= CursorKind{500} && kind < CursorKind{600});
}

}  // namespace

Search::Search(const CppUnit& unit, const Path& path, Trust& trust)
    : unit_(&unit), library_(&unit.library()), file_(unit.file_at(path)), trust_(&trust) {
  collect_names(unit.children(), false, "");
}

/// Every type and variable that is declared outside the system's headers.
void Search::collect_names(const std::vector<Cursor>& children, bool is_in_record, const std::string& scope) {
  using enum CursorKind;
  for (const Cursor& child : children) {
    if (is_template_or_directive(child.kind) || unit_->is_in_library(library_->location_of(child))) continue;
    const bool is_scope = is_record(child.kind) || child.kind == name_space || is_function(child.kind);
    const bool is_leaf = child.kind == type_definition || child.kind == type_alias || child.kind == variable ||
                         child.kind == field;
    const std::string own = is_scope || is_leaf ? library_->take(library_->name_of(child)) : "";
    std::string name = scope;
    if (const Cursor owner = library_->parent_of(child);
        is_function(child.kind) && is_record(owner.kind) && !is_in_record)
      name += "::" + library_->take(library_->name_of(owner));
    if (!own.empty() && !own.contains(' ')) name += "::" + own;
    if (name != scope && (is_leaf || (is_record(child.kind) && library_->is_definition(child) != 0)))
      names_.push_back({name, child});
    if (!is_leaf) collect_names(library_->children_of(child), is_record(child.kind), name);
  }
}

/// Those in the named file win over those that it includes, and a type wins over a variable.
std::vector<Search::Named> Search::candidates_for(const std::string& wanted) const {
  const std::string suffix = wanted.starts_with("::") ? wanted : "::" + wanted;
  std::vector<Named> found;
  std::ranges::copy_if(names_, std::back_inserter(found), [&](const Named& each) {
    return (wanted.starts_with("::") ? each.name == wanted : each.name.ends_with(suffix)) &&
           (!each.is_variable() || !is_scalar(each.cursor));
  });
  prefer(found, [this](const Named& each) { return place_of(each).file == file_; });
  prefer(found, [](const Named& each) { return !each.is_variable(); });
  prefer(found, [&suffix](const Named& each) { return each.name == suffix; });
  prefer(found, [](const Named& each) { return is_record(each.cursor.kind); });
  return found;
}

HostAnswer Search::answer(const std::string& wanted) {
  const std::vector<Named> found = candidates_for(wanted);
  if (found.empty() || (place_of(found.front()).file != file_ && may_have_dropped(wanted))) {
    HostAnswer absence = absence_of(wanted);
    may_have_missed_a_name_ |= !absence.is_absent;
    return absence;
  }
  const auto type_of = [this](const Named& each) {
    return library_->canonical(library_->type_of(each.cursor)).data;
  };
  if (!std::ranges::all_of(found, [&](const Named& each) { return type_of(each) == type_of(found.front()); })) {
    const auto describe = [this](const Named& each) {
      return fmt::format("{} at {}", each.name.substr(2), unit_->describe(place_of(each)));
    };
    return {.name = wanted,
            .why_unknown = fmt::format("the name could mean {}: write it with its namespace",
                                       join_some(found | std::views::transform(describe), 4))};
  }
  Result<HostType> layout = layout_of(found.front().cursor, *unit_, *trust_);
  if (!layout) return {.name = wanted, .why_unknown = layout.error().message};
  layout->name = wanted;
  return {.name = wanted, .type = std::move(*layout)};
}

/// Clang drops a statement with an error, and with it any struct inside, whose name an include may have too.
bool Search::may_have_dropped(const std::string& wanted) const {
  if (!std::ranges::contains(unit_->errors(), file_, [](const Diagnostic& each) { return each.place.file; }))
    return false;
  TextArena arena;
  const std::string_view name = std::string_view{wanted}.substr(wanted.rfind(':') + 1);
  const std::vector<Token> tokens = lex(unit_->text_of(file_), nullptr, arena);
  return std::ranges::any_of(tokens | std::views::adjacent<3>, [name](const auto& three) {
    const auto& [before, word, after] = three;
    return word.is(name) && after.is("{") && (before.is("struct") || before.is(")"));
  });
}

Place Search::place_of(const Named& named) const {
  return library_->place_of(library_->location_of(named.cursor));
}

bool Search::is_scalar(Cursor variable) const {
  return library_->canonical(library_->type_of(variable)).kind < TypeKind::record &&
         library_->is_invalid(variable) == 0;
}

HostAnswer Search::absence_of(const std::string& wanted) const {
  const auto error =
      std::ranges::find(unit_->errors(), file_, [](const Diagnostic& each) { return each.place.file; });
  std::vector<std::string_view> known;
  for (const Named& each : names_) {
    if (!each.is_variable()) known.push_back(std::string_view{each.name}.substr(each.name.rfind(':') + 1));
  }
  std::string why = fmt::format("{} has no type or variable of that name", unit_->path_of(file_).name());
  if (wanted.contains('<')) {
    why = "a template's instance is found only through an alias: name one of it";
  } else if (const std::string_view meant = closest(wanted, known); !meant.empty()) {
    why += fmt::format(": did you mean '{}'?", meant);
  } else if (error != unit_->errors().end()) {
    why += fmt::format(", and {} has the error \"{}\"", unit_->describe(error->place), error->message);
  }
  return {.name = wanted, .why_unknown = why, .is_absent = error == unit_->errors().end()};
}

}  // namespace core::clang
