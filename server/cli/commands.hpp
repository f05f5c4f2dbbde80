#pragma once

#include "server/cli/arguments.hpp"

namespace server {

// Each prints its report and gives the exit status.
int inspect(const Arguments& arguments);
int lint(const Arguments& arguments);
int explain(const Arguments& arguments);

}  // namespace server
