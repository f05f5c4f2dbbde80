#pragma once

#include <string>
#include <vector>

#include "core/diff/changes.hpp"

namespace server {

struct DiffReport {
  core::Changes changes;
  std::string base;  // as the user wrote it
  std::string commit;
  std::vector<std::string> errors;
};

// These two are empty when there is nothing to say, and cut long lists short.
std::string diff_text(const DiffReport& report);
std::string diff_markdown(const DiffReport& report);

std::string diff_json(const DiffReport& report);

}  // namespace server
