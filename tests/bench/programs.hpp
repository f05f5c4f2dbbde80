#pragma once

#include <string>
#include <vector>

namespace bench {

struct Usage {
  int status = 0;
  double megabytes = 0;  // the peak of its largest process
};
/// Runs a program to its end, with its output dropped.
Usage run_program(std::vector<std::string> words);

}  // namespace bench
