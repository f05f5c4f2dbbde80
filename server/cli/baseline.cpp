#include "server/cli/baseline.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.hpp"
#include "core/rules/ignore_comments.hpp"
#include "core/source/file_store.hpp"
#include "server/cli/atomic_write.hpp"

namespace server {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;
constexpr std::size_t max_code_size = 200;

/// Without white space, a `//` comment, or any byte whose value depends on how the file was saved.
std::string code_of(std::string_view line) {
  std::string code{line.substr(0, line.find("//"))};
  std::erase_if(code, [](unsigned char c) { return c <= ' ' || c >= 0x7F; });
  return code.substr(0, max_code_size);
}

}  // namespace

Baseline::Baseline(const std::string& path)
    : path_(path), folder_(core::parent_of(core::canonical_path(path))) {}

core::Result<void> Baseline::read() {
  const core::Result<core::FileRef> file = core::FileStore{}.load(core::canonical_path(path_));
  if (!file) return core::fail("{}. Make a baseline with --write-baseline", file.error().message);
  try {
    const Json root = Json::parse((*file)->text());
    if (root.at("version") != format_version)
      return core::fail("the baseline {} has version {}, and this shadelens reads version {}", path_,
                        root["version"].dump(), format_version);
    for (const Json& entry : root.at("findings"))
      counts_[{entry.at("file"), entry.at("rule"), entry.at("code")}] += entry.value("count", 1U);
    return {};
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return core::fail("{} is not a baseline:{}", path_, what.substr(what.find(']') + 1));
  }
}

core::Result<void> Baseline::write() const {
  Json entries = Json::array();
  for (const auto& [key, count] : counts_)
    entries.push_back({{"file", key.file}, {"rule", key.rule}, {"code", key.code}, {"count", count}});
  const Json root{{"version", format_version}, {"findings", std::move(entries)}};
  return write_atomically(path_, root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

Baseline::Key Baseline::key_of(const core::Finding& finding) const {
  const core::SourceFile& file = *finding.range.file;
  return {core::relative_path(folder_, file.path()), std::string{finding.rule},
          code_of(file.line_text(file.line_of(finding.range.begin)))};
}

std::size_t Baseline::remove_accepted(std::vector<core::Finding>& findings) const {
  std::map<Key, std::size_t> seen;
  std::vector<core::Finding> left;
  std::size_t removed = 0;
  for (core::Finding& finding : findings) {
    const auto accepted = counts_.find(key_of(finding));
    if (accepted == counts_.end() || seen[accepted->first]++ >= accepted->second) {
      left.push_back(std::move(finding));
      continue;
    }
    ++removed;
    if (std::optional<core::Finding> remainder = core::rules::remainder_of(std::move(finding)))
      left.push_back(std::move(*remainder));
  }
  findings = std::move(left);
  return removed;
}

void Baseline::accept(std::span<const core::Finding> findings, std::span<const core::ShaderFacts> shaders,
                      bool keeps_old) {
  std::set<std::string> checked;
  for (const core::ShaderFacts& shader : shaders)
    checked.insert(core::relative_path(folder_, shader.file->path()));
  const core::FileStore disk;
  std::erase_if(counts_, [&](const auto& entry) {
    return (!keeps_old && checked.contains(entry.first.file)) ||
           !disk.exists(core::child_of(folder_, entry.first.file));
  });
  std::map<Key, std::size_t> found;
  for (const core::Finding& finding : findings) ++found[key_of(finding)];
  for (const auto& [key, count] : found) counts_[key] = std::max(counts_[key], count);
}

}  // namespace server
