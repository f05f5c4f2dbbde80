#include "server/cli/baseline.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/rules/ignore_comments.hpp"
#include "core/source/file_store.hpp"
#include "server/cli/output_file.hpp"

namespace server {
namespace {

using Json = nlohmann::ordered_json;

constexpr int format_version = 1;
constexpr std::size_t max_code_size = 200;

Baseline::Key key_of(const core::Finding& finding) {
  const core::SourceFile& file = *finding.range.file;
  return {file.path(), std::string{finding.rule},
          Baseline::code_of(file.line_text(file.line_of(finding.range.begin)))};
}

bool is_plain(const std::set<std::string>& flags) { return flags.size() == 1 && flags.contains(""); }

}  // namespace

/// Without white space, a `//` comment, or any byte whose value depends on how the file was saved.
std::string Baseline::code_of(std::string_view line) {
  std::string code{line.substr(0, line.find("//"))};
  std::erase_if(code, [](unsigned char c) { return c <= ' ' || c >= 0x7F; });
  return code.substr(0, max_code_size);
}

Baseline::Counts Baseline::counts_of(std::span<const core::Finding> findings) {
  Counts counts;
  for (const core::Finding& finding : findings) ++counts[key_of(finding)];
  return counts;
}

Baseline::Baseline(const std::string& given) : given_(given), folder_(core::Path::canonical(given).parent()) {}

core::Result<void> Baseline::read() {
  const core::Result<core::FileRef> file = core::FileStore{}.load(core::Path::canonical(given_));
  if (!file) return core::fail("{}. Make a baseline with --write-baseline", file.error().message);
  try {
    const Json root = Json::parse((*file)->text());
    if (root.at("version") != format_version)
      return core::fail(
          "the baseline {} has version {}, and this shadelens reads version {}. Remove it, and make another "
          "with --write-baseline",
          given_, root["version"].dump(), format_version);
    entries_.clear();
    for (const Json& written : root.at("findings")) {
      const core::Path file_of_entry = folder_.joined(written.at("file").get<std::string>());
      Entry& entry = entries_[{file_of_entry, written.at("rule"), written.at("code")}];
      entry.count += written.value("count", 1U);
      entry.flags.insert_range(written.value("flags", std::vector<std::string>{""}));
    }
    return {};
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    return core::fail("{} is not a baseline:{}. Make one with --write-baseline", given_,
                      what.substr(what.find(']') + 1));
  }
}

core::Result<void> Baseline::write() const {
  // By the path as it is written, so that the order is the same wherever the project is.
  std::map<std::array<std::string, 3>, const Entry*> in_order;
  for (const auto& [key, entry] : entries_)
    in_order[{key.file.relative_to(folder_), key.rule, key.code}] = &entry;
  Json entries = Json::array();
  for (const auto& [key, entry] : in_order) {
    const auto& [file, rule, code] = key;
    entries.push_back({{"file", file}, {"rule", rule}, {"code", code}, {"count", entry->count}});
    if (!is_plain(entry->flags)) entries.back()["flags"] = entry->flags;
  }
  const Json root{{"version", format_version}, {"findings", std::move(entries)}};
  return write_output(given_, root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

std::size_t Baseline::remove_accepted(std::vector<core::Finding>& findings) const {
  Counts seen;
  std::vector<core::Finding> left;
  std::size_t removed = 0;
  for (core::Finding& finding : findings) {
    const auto accepted = entries_.find(key_of(finding));
    if (accepted == entries_.end() || seen[accepted->first]++ >= accepted->second.count) {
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

void Baseline::accept(const Counts& found, const std::string& flags,
                      const std::function<Absence(const Key&)>& absence_of) {
  for (auto& [key, entry] : entries_) {
    const auto now = found.find(key);
    if (now != found.end() && now->second >= entry.count) continue;
    const Absence absence = absence_of(key);
    if (absence == Absence::certain) entry.flags.clear();
    if (absence == Absence::under_these_flags) entry.flags.erase(flags);
  }
  std::erase_if(entries_, [](const auto& each) { return each.second.flags.empty(); });
  for (const auto& [key, count] : found) {
    Entry& entry = entries_[key];
    if (is_plain(entry.flags) && count <= entry.count) continue;
    entry.count = std::max(entry.count, count);
    entry.flags.insert(flags);
  }
}

}  // namespace server
