#include <catch2/catch_test_macros.hpp>
#include <ranges>

#include "core/model/rule_names.hpp"
#include "core/rules/rule.hpp"

namespace tests {

TEST_CASE("the settings know the name of every rule, and no other", "[rules]") {
  using Names = std::vector<std::string_view>;
  CHECK(Names{std::from_range, core::rules::all_rules() | std::views::transform(&core::rules::Rule::name)} ==
        Names{std::from_range, core::rule_names()});
}

}  // namespace tests
