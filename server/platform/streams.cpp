#include "server/platform/streams.hpp"

#include "server/platform/environment.hpp"

namespace server::platform {

bool stdout_takes_colour() { return stdout_is_terminal() && variable("NO_COLOR").value_or("").empty(); }

}  // namespace server::platform
