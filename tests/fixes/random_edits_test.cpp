// Every edit that is offered for a random project is applied, and the real compilers judge the result.
#include <cstdlib>
#include <functional>

#include "tests/dxc/real_dxc.hpp"
#include "tests/fixes/judges.hpp"
#include "tests/fixes/random_project.hpp"

namespace tests {
namespace {

using Judge = std::function<Meaning(const RandomProject&, const Files&, const Defines&)>;

struct Offers {
  std::map<Files, std::string> titles;  // by the project after each edit
  int refused = 0;
};

Offers offers_for(const Files& files) {
  EditSession session{files};
  Offers offers;
  std::set<std::string> refusals;
  for (const auto& [name, text] : files) {
    for (const char* word : {"S {", "Block", "Pool", "data"}) {
      for (const Json& action : text.contains(word) ? session.actions(name, word) : std::vector<Json>{}) {
        const std::string title = action.at("title");
        if (action.contains("edit")) offers.titles.emplace(session.after(action), title);
        if (action.contains("disabled")) refusals.insert(name + title);
      }
    }
  }
  offers.refused = static_cast<int>(refusals.size());
  if (const Files fixed = session.lint_fix().files; fixed != files) offers.titles[fixed] = "Lint --fix";
  return offers;
}

/// Without the name of the file, so that those of two stages can be compared.
std::set<std::string> offsets_in(const Meaning& meaning, bool is_vertex) {
  std::set<std::string> offsets;
  for (const std::string& each : meaning.offsets) {
    if ((each.starts_with("a.vert") || each.starts_with("a_vs")) == is_vertex)
      offsets.insert(each.substr(each.find(' ')));
  }
  return offsets;
}

void check_bindings(const Meaning& before, const Meaning& after, const std::string& title) {
  if (!title.starts_with("Move")) {
    REQUIRE(after.bindings == before.bindings);
    return;
  }
  // One resource has a new binding, which no stage had.
  int new_bindings = 0;
  for (const auto& [resource, binding] : after.bindings) {
    const auto old = before.bindings.find(resource);
    if (old != before.bindings.end() && old->second == binding) continue;
    ++new_bindings;
    REQUIRE(!std::ranges::contains(before.bindings | std::views::values, binding));
  }
  REQUIRE(new_bindings <= 1);
}

void check_means_the_same(const Meaning& before, const Meaning& after, const std::string& title) {
  INFO(after.errors);
  REQUIRE(after.errors.empty());
  REQUIRE(after.constants == before.constants);
  REQUIRE(after.locations == before.locations);
  check_bindings(before, after, title);
  const bool says_bytes_move =
      title.starts_with("Reorder") || title.contains("moves bytes") || title.contains(" out of ");
  if (!says_bytes_move) REQUIRE(after.offsets == before.offsets);
  if (offsets_in(before, true) == offsets_in(before, false))
    REQUIRE(offsets_in(after, true) == offsets_in(after, false));
}

/// Gives how often each kind of edit was applied, by the first word of its title.
std::map<std::string, int> apply_all_offers(core::Language language, std::uint32_t usual_seeds,
                                            const Judge& judge) {
  const char* factor = std::getenv("SHADELENS_RANDOM_PROJECTS");
  const std::uint32_t seeds = usual_seeds * (factor != nullptr ? core::parse_decimal(factor).value() : 1);
  std::map<std::string, int> kinds;
  int applied = 0;
  int refused = 0;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    const RandomProject project{seed, language};
    INFO("seed " << seed);
    const Offers offers = offers_for(project.files);
    for (const Defines& defines : {Defines{}, Defines{{"EXTRA", "1"}, {"COUNT", "3"}}}) {
      const Meaning before = judge(project, project.files, defines);
      INFO(before.errors);
      REQUIRE(before.errors.empty());
      REQUIRE(!before.offsets.empty());
      if (!defines.empty()) REQUIRE(before.constants.size() == 2);
      for (const auto& [files, title] : offers.titles) {
        INFO(title << (defines.empty() ? "" : ", with EXTRA and COUNT") << "\n"
                   << core::join(files | std::views::values, "\n"));
        check_means_the_same(before, judge(project, files, defines), title);
      }
    }
    for (const std::string& title : offers.titles | std::views::values)
      ++kinds[title.substr(0, title.find(' '))];
    applied += static_cast<int>(offers.titles.size());
    refused += offers.refused;
  }
  if (factor != nullptr)
    WARN(fmt::format("{} projects, {} edits applied, {} refused", seeds, applied, refused));
  CHECK(applied * 3 >= refused);
  CHECK(refused > 0);
  return kinds;
}

}  // namespace

TEST_CASE("random GLSL projects mean the same after every edit", "[long]") {
  auto kinds = apply_all_offers(core::Language::glsl, 24,
                                [](const RandomProject&, const Files& files, const Defines& defines) {
                                  return by_glslang(files, defines);
                                });
  for (const std::string kind : {"Lint", "Make", "Move", "Pad", "Reorder", "Write"}) {
    INFO(kind);
    CHECK(kinds[kind] > 0);
  }
}

TEST_CASE("random Slang projects mean the same after every edit", "[long]") {
  auto kinds = apply_all_offers(core::Language::slang, 6,
                                [](const RandomProject&, const Files& files, const Defines& defines) {
                                  return by_slang(files, defines);
                                });
  CHECK(kinds.size() >= 3);
}

TEST_CASE("random HLSL projects mean the same to DXC after every edit", "[long]") {
  const std::string dxc = real_dxc();
  auto kinds =
      apply_all_offers(core::Language::hlsl, 4,
                       [&dxc](const RandomProject& project, const Files& files, const Defines& defines) {
                         return by_dxc(dxc, project.is_for_vulkan, files, defines);
                       });
  CHECK(kinds.size() >= 3);
}

}  // namespace tests
