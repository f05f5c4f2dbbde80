#include "core/project/boundary_settings.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/path.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/project/compile_commands.hpp"
#include "core/project/cpp_flags.hpp"

namespace core {
namespace {

void read_flags(const SettingValues& values, const JsonNode& list, HostSettings& out) {
  std::vector<std::string> words;
  for (const JsonNode& item : SettingValues::items(list)) {
    if (!values.string(item)) continue;
    words.append_range(list.kind == JsonNode::Kind::string ? words_of(item.text) : std::vector{item.text});
  }
  const CppFlags flags = layout_flags(words, values.folder());
  out.flags = flags.kept;
  if (!flags.dropped.empty()) {
    values.reject(list.range,
                  fmt::format("'{}' is not a flag that shadelens passes on: only include paths, macros, the "
                              "standard, the target and packing are",
                              flags.dropped.front()));
  }
}

}  // namespace

Result<HostSettings::Twin> parse_twin(std::string_view text, const Path& folder) {
  text = trim(text.substr(0, std::min(text.find(" //"), text.find("\t//"))));
  if (text.ends_with(';')) text.remove_suffix(1);
  if (lowercase(text) == "none") return HostSettings::Twin{};
  const std::size_t gap = text.find_last_of(" \t");
  if (gap == std::string_view::npos)
    return fail("a twin is a path and then a type, as in 'frame.h FrameData', or 'none'");
  std::string_view path = trim(text.substr(0, gap));
  for (const std::string_view keyword : {" struct", " class"}) {
    if (path.ends_with(keyword)) path = trim(path.substr(0, path.size() - keyword.size()));
  }
  if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
  return HostSettings::Twin{folder.resolve(path), std::string{text.substr(gap + 1)}};
}

void read_host_settings(const SettingValues& values, const JsonNode& object, HostSettings& out) {
  for (const JsonNode& member : values.members(object)) {
    if (member.key == "pairs") {
      for (const JsonNode& pair : values.members(member)) {
        if (!values.string(pair)) continue;
        if (const auto twin = values.checked(pair.range, parse_twin(pair.text, values.folder())))
          out.pairs[pair.key] = *twin;
      }
    } else if (member.key == "sharedHeaders") {
      out.shared_headers.push_back({values.folder(), values.globs(member)});
    } else if (member.key == "flags") {
      read_flags(values, member, out);
    } else if (member.key == "compileCommands") {
      out.compile_commands = values.path(member, false).value_or(Path{});
    } else if (member.key == "find") {
      out.finds = values.boolean(member);
    } else if (member.key == "convention") {
      out.convention = values.named<HostConvention>(member, "a convention");
    } else {
      values.reject(member.key_range, not_one_of(member.key, "a host setting", host_setting_names));
    }
  }
}

std::vector<Pipeline> read_pipelines(const SettingValues& values, const JsonNode& object) {
  std::vector<Pipeline> pipelines;
  for (const JsonNode& member : values.members(object)) {
    Pipeline pipeline{.name = member.key};
    for (JsonNode item : SettingValues::items(member)) {
      const std::size_t colon = item.text.rfind(':');
      const std::string entry_point = colon == std::string::npos ? "" : item.text.substr(colon + 1);
      item.text.resize(std::min(colon, item.text.size()));
      if (const std::optional<Path> path = values.path(item, false))
        pipeline.parts.push_back({*path, entry_point});
    }
    if (pipeline.name.empty()) values.reject(member.key_range, "each pipeline needs a name");
    if (!pipeline.name.empty()) pipelines.push_back(std::move(pipeline));
  }
  return pipelines;
}

}  // namespace core
