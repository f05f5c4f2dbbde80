#pragma once

#include <string>
#include <vector>

#include "core/layout/packing_comparison.hpp"

namespace server {

/// A column for each group of packings, a row for each member and for each stride that differs, then a key to
/// the columns. The first row that differs is marked.
std::vector<std::string> comparison_table(const core::PackingComparison& comparison, std::size_t max_rows);

}  // namespace server
