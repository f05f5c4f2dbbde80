#include "core/host/idle_settings.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string>

#include "core/base/path.hpp"
#include "core/base/suggestion.hpp"
#include "core/project/json_tree.hpp"
#include "core/project/setting_values.hpp"

namespace core {
namespace {

bool any_covers(const std::vector<Glob>& globs, const SourceFile& settings, const Path& path) {
  const std::string relative = path.relative_to(settings.path().parent());
  return std::ranges::any_of(globs, [&relative](const Glob& glob) { return glob.covers(relative); });
}

/// False if it is no struct, nor an array of them.
bool add_struct_names(const TypeLayout& outer, std::set<const TypeLayout*>& seen,
                      std::set<std::string>& names) {
  const TypeLayout& layout = outer.innermost();
  if (layout.type->kind != TypeKind::structure) return false;
  names.insert(layout.type->name);
  if (seen.insert(&layout).second) {
    for (const MemberLayout& member : layout.members) add_struct_names(*member.layout, seen, names);
  }
  return true;
}

/// What some shaders offer together.
class Offer {
 public:
  void add(const HostOffer& shader, const SourceFile& settings) {
    for (const FileRef& file : shader.files) {
      if (file->path() != settings.path()) files_.insert(file.get());
    }
    names_.insert_range(shader.names);
  }

  [[nodiscard]] std::optional<Problem> fault_of_pair(const JsonNode& pair) const {
    if (names_.contains(pair.key)) return std::nullopt;
    // It may be in a branch that another build takes, which is no slip.
    const bool is_written = std::ranges::any_of(
        files_, [&pair](const SourceFile* file) { return has_word(file->text(), pair.key); });
    const std::string_view meant = closest(pair.key, std::vector<std::string_view>{std::from_range, names_});
    return Problem{is_written ? ProblemKind::checks_limited : ProblemKind::doubtful_setting, pair.key_range,
                   fmt::format("'{}' is not checked against C++: it names no block, no buffer of structs, and "
                               "no struct that a buffer holds{}",
                               pair.key,
                               meant.empty() ? ". Correct the name, or remove it"
                                             : fmt::format(". Did you mean '{}'?", meant))};
  }

  [[nodiscard]] std::optional<Problem> fault_of_headers(const JsonNode& pattern) const {
    const std::vector<Glob> globs = globs_of_setting(pattern.text);
    const auto matches = [&](const SourceFile* file) {
      return any_covers(globs, *pattern.range.file, file->path());
    };
    if (std::ranges::any_of(files_, matches)) return std::nullopt;
    return Problem{ProblemKind::doubtful_setting, pattern.range,
                   fmt::format("no shader includes a file that matches '{}': correct the pattern, or remove it",
                               pattern.text)};
  }

 private:
  static bool has_word(std::string_view text, std::string_view word) {
    const auto is_letter = [text](std::size_t at) {
      return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
      if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + word.size())) return true;
    }
    return false;
  }

  std::set<std::string_view> names_;
  std::set<const SourceFile*> files_;
};

void add_idle(std::vector<IdleSetting>& out, const JsonNode& host, const std::vector<Glob>& files,
              const HostOffers& shaders) {
  const SourceFile& settings = *host.range.file;
  Offer offer;
  for (const auto& [path, shader] : shaders) {
    if (!files.empty() && !any_covers(files, settings, path)) continue;
    if (shader.lacks_include) return;
    offer.add(shader, settings);
  }
  const auto add = [&](std::optional<Problem> fault) {
    if (fault) out.push_back({std::move(*fault), files});
  };
  for (const JsonNode& pair : host.items_of("pairs")) {
    if (!pair.key.empty()) add(offer.fault_of_pair(pair));
  }
  if (const JsonNode* patterns = host.find("sharedHeaders")) {
    for (const JsonNode& pattern : SettingValues::items(*patterns)) {
      if (pattern.kind == JsonNode::Kind::string) add(offer.fault_of_headers(pattern));
    }
  }
}

}  // namespace

void HostOffer::add(const ShaderFacts& shader) {
  files.insert_range(shader.files);
  lacks_include |= std::ranges::contains(shader.problems, ProblemKind::missing_include, &Problem::kind);
  std::set<const TypeLayout*> seen;
  for (const Resource& resource : shader.resources) {
    if (resource.layout && add_struct_names(*resource.layout->root, seen, names)) names.insert(resource.name);
  }
}

bool IdleSetting::is_for(const Path& path) const {
  return files.empty() || any_covers(files, *problem.range.file, path);
}

std::vector<IdleSetting> idle_host_settings(const SourceFile& settings, const HostOffers& shaders) {
  std::vector<IdleSetting> idle;
  const JsonNode root = parse_json(settings).value_or(JsonNode{});
  if (const JsonNode* host = root.find("host")) add_idle(idle, *host, {}, shaders);
  for (const JsonNode& each : root.items_of("overrides")) {
    const JsonNode* host = each.find("host");
    const JsonNode* patterns = each.find("files");
    if (host == nullptr || patterns == nullptr) continue;
    std::vector<Glob> files;
    for (const JsonNode& pattern : SettingValues::items(*patterns))
      files.append_range(globs_of_setting(pattern.text));
    if (!files.empty()) add_idle(idle, *host, files, shaders);
  }
  return idle;
}

}  // namespace core
