// Programs that the settings name. Where they are looked for is the operating system's business.
#pragma once

#include <string>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace core {

/// It may be called on any thread.
using ProgramFinder = Result<Path> (*)(const std::string& name);
/// The executable gives `core` this, before it starts a thread.
void set_program_finder(ProgramFinder finder);
/// None is found while there is no finder.
Result<Path> find_program(const std::string& name);

/// The library of the DXC that came with the executable, which sets it likewise. Empty if none did.
Path& bundled_dxc();

}  // namespace core
