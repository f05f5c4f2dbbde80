// Taking and printing measurements.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench {

using Times = std::vector<double>;  // in milliseconds

double milliseconds_of(const std::function<void()>& action);
double percentile(Times times, std::size_t percent);

void print_comparison_heading(const std::string& title);
/// The ratio is of the medians. Either side may have no times.
void print_comparison(const std::string& what, const Times& ours, const Times& peer);

}  // namespace bench
