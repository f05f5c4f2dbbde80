#include "server/platform/process.hpp"

#include <sys/prctl.h>
#include <csignal>

#include "server/platform/posix/beyond_posix.hpp"

namespace server::platform {

core::Path this_executable() { return core::Path::verbatim("/proc/self/exe"); }

bool end_with_parent() { return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0; }

void set_process_name(const char* name) { prctl(PR_SET_NAME, name); }

// Huge pages take a third off Slang's start, which is mostly page faults.
std::vector<std::string> worker_variables() { return {"GLIBC_TUNABLES=glibc.malloc.hugetlb=1"}; }

}  // namespace server::platform
