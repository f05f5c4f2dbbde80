#include "core/project/setting_values.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/file_servers.hpp"
#include "core/base/path.hpp"
#include "core/source/disk.hpp"

namespace core {
namespace {

using Kind = JsonNode::Kind;

/// ": did you mean ...?", if the folder that `path` would be in has something like it.
std::string similar_entry(const Path& path) {
  std::vector<std::string> entries;
  for (const disk::Entry& entry : disk::list(path.parent()).entries) entries.emplace_back(entry.path.name());
  std::ranges::sort(entries);
  const std::string_view meant = closest(path.name(), std::vector<std::string_view>{std::from_range, entries});
  return meant.empty() || meant == path.name() ? ": correct the path, or remove it"
                                               : fmt::format(": did you mean '{}'?", meant);
}

}  // namespace

void SettingValues::reject(const SourceRange& where, std::string why) const {
  problems_->push_back({ProblemKind::invalid_setting, where, std::move(why)});
}

bool SettingValues::expect(const JsonNode& value, Kind kind, std::string_view wanted) const {
  if (value.kind == kind) return true;
  reject(value.range, fmt::format("{} must be {}", value.key.empty() ? "this" : "'" + value.key + "'", wanted));
  return false;
}

std::span<const JsonNode> SettingValues::members(const JsonNode& object) const {
  // Lua cannot tell an empty list from an empty table.
  if (object.kind == Kind::list && object.children.empty()) return {};
  return expect(object, Kind::object, "an object, in braces") ? object.children : std::span<const JsonNode>{};
}

std::span<const JsonNode> SettingValues::items(const JsonNode& list) {
  const bool is_list = list.kind == Kind::list || (list.kind == Kind::object && list.children.empty());
  return is_list ? list.children : std::span{&list, 1};
}

std::optional<std::string> SettingValues::string(const JsonNode& value) const {
  return expect(value, Kind::string, "a string, in double quotes") ? std::optional{value.text} : std::nullopt;
}

std::optional<bool> SettingValues::boolean(const JsonNode& value) const {
  return expect(value, Kind::boolean, "true or false, without quotes") ? std::optional{value.text == "true"}
                                                                       : std::nullopt;
}

std::optional<std::uint32_t> SettingValues::natural(const JsonNode& value) const {
  const std::optional<std::uint32_t> number = parse_decimal(value.text);
  if (!number) reject(value.range, fmt::format("'{}' must be a whole number from 0 to 4294967295", value.key));
  return number;
}

std::optional<unsigned> SettingValues::choice(const JsonNode& value, std::string_view noun,
                                              std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, lowercase(value.text), lowercase);
  if (found != choices.end()) return found - choices.begin();
  // Neighbouring versions are not slips for each other.
  reject(value.range, value.text.find_first_of("0123456789") == 0
                          ? fmt::format("'{}' is not {}: use one of {}", value.text, noun, join(choices, ", "))
                          : not_one_of(value.summary(), noun, choices));
  return std::nullopt;
}

std::optional<Path> SettingValues::path(const JsonNode& value, bool is_folder) const {
  if (!string(value)) return std::nullopt;
  Path path = folder_.resolve(value.text);
  if (const std::optional<std::string> refusal = file_servers::refusal_of(path)) {
    problems_->push_back({ProblemKind::doubtful_setting, value.range,
                          fmt::format("'{}' is not opened: {}", value.text, *refusal)});
  } else if (!(is_folder ? disk::is_folder(path) : disk::is_file(path))) {
    problems_->push_back(
        {ProblemKind::doubtful_setting, value.range,
         fmt::format("there is no {} '{}'{}", is_folder ? "folder" : "file", value.text, similar_entry(path))});
  }
  return path;
}

std::vector<Glob> SettingValues::globs(const JsonNode& list) const {
  std::vector<Glob> all;
  for (const JsonNode& item : items(list)) {
    if (string(item)) all.append_range(globs_of_setting(item.text));
  }
  return all;
}

}  // namespace core
