#include "core/host/idle_settings.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <string>

#include "core/base/suggestion.hpp"
#include "core/project/json_tree.hpp"
#include "core/project/setting_values.hpp"
#include "core/source/paths.hpp"

namespace core {
namespace {

bool any_covers(const std::vector<Glob>& globs, const SourceFile& settings, std::string_view path) {
  const std::string relative = relative_path(parent_of(settings.path()), std::string{path});
  return std::ranges::any_of(globs, [&relative](const Glob& glob) { return glob.covers(relative); });
}

/// What some shaders offer to be paired.
class Offer {
 public:
  void add(const ShaderFacts& shader, const SourceFile& settings) {
    for (const FileRef& file : shader.files) {
      if (file->path() != settings.path()) files_.insert(file.get());
    }
    for (const Resource& resource : shader.resources) {
      if (resource.layout && add_struct(*resource.layout->root)) names_.insert(resource.name);
    }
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
                               pair.key, meant.empty() ? "" : fmt::format(". Did you mean '{}'?", meant))};
  }

  [[nodiscard]] std::optional<Problem> fault_of_headers(const JsonNode& pattern) const {
    const std::vector<Glob> globs = globs_of_setting(pattern.text);
    const auto matches = [&](const SourceFile* file) {
      return any_covers(globs, *pattern.range.file, file->path());
    };
    if (std::ranges::any_of(files_, matches)) return std::nullopt;
    return Problem{ProblemKind::doubtful_setting, pattern.range,
                   fmt::format("no shader includes a file that matches '{}'", pattern.text)};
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

  bool add_struct(const TypeLayout& outer) {
    const TypeLayout& layout = outer.innermost();
    if (layout.type->kind != TypeKind::structure) return false;
    names_.insert(layout.type->name);
    if (seen_.insert(&layout).second) {
      for (const MemberLayout& member : layout.members) add_struct(*member.layout);
    }
    return true;
  }

  std::set<std::string_view> names_;
  std::set<const SourceFile*> files_;
  std::set<const TypeLayout*> seen_;
};

void add_idle(std::vector<IdleSetting>& out, const JsonNode& host, const std::vector<Glob>& files,
              std::span<const ShaderFacts* const> shaders) {
  const SourceFile& settings = *host.range.file;
  Offer offer;
  for (const ShaderFacts* shader : shaders) {
    if (!files.empty() && !any_covers(files, settings, shader->file->path())) continue;
    // Until its include is found, a shader may have any buffer.
    if (std::ranges::contains(shader->problems, ProblemKind::missing_include, &Problem::kind)) return;
    offer.add(*shader, settings);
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

bool IdleSetting::is_for(std::string_view path) const {
  return files.empty() || any_covers(files, *problem.range.file, path);
}

std::vector<IdleSetting> idle_host_settings(const SourceFile& settings,
                                            std::span<const ShaderFacts* const> shaders) {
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
