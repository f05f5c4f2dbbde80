#include "core/model/language_table.hpp"

#include <algorithm>
#include <cassert>

namespace core {
namespace {

constinit std::vector<const LanguageInfo*> language_table;

}  // namespace

Language add_to_language_table(const LanguageInfo& info) {
  assert(!from_name<Language>(info.name));
  language_table.push_back(&info);
  enum_names<Language>.push_back(info.name);
  return static_cast<Language>(language_table.size() - 1);
}

const LanguageInfo& info_of(Language language) { return *language_table.at(std::to_underlying(language)); }

std::optional<Language> language_of_editor_id(std::string_view id) {
  for (const Language language : all_languages()) {
    if (std::ranges::contains(info_of(language).files.editor_ids, id)) return language;
  }
  return from_name<Language>(id);
}

}  // namespace core
