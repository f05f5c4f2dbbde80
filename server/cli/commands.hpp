#pragma once

#include "server/cli/arguments.hpp"

namespace server {

// Each prints its report and gives the exit status.
int inspect(const Arguments& arguments);
int lint(const Arguments& arguments);
int diff(const Arguments& arguments);
int explain(const Arguments& arguments);
int init(const Arguments& arguments);
int pack(const Arguments& arguments);
int show_ir(const Arguments& arguments);
int export_structs(const Arguments& arguments);

/// Says on standard error why the job could not be done, and gives the status for that.
int complain(const std::string& message);

}  // namespace server
