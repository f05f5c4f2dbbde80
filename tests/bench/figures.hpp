// Taking and printing measurements.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

using Times = std::vector<double>;  // in milliseconds

double milliseconds_of(const std::function<void()>& action);
double percentile(Times times, std::size_t percent);

void print_comparison_heading(const std::string& title);
/// The ratio is of the medians. Either side may have no times.
void print_comparison(const std::string& what, const Times& ours, const Times& peer);

/// The path of a program, if it is on PATH.
std::optional<std::string> find_program(const std::string& name);

struct Usage {
  int status = 0;
  double megabytes = 0;  // the peak of its largest process
};
/// Runs a program to its end, with its output dropped.
Usage run_program(std::vector<std::string> words);

}  // namespace bench
