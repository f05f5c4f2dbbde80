#include "core/project/programs.hpp"

namespace core {

namespace {

ProgramFinder& program_finder() {
  static ProgramFinder finder = nullptr;
  return finder;
}

}  // namespace

void set_program_finder(ProgramFinder finder) { program_finder() = finder; }

Result<Path> find_program(const std::string& name) {
  if (program_finder() == nullptr) return fail("{} was not looked for", name);
  return program_finder()(name);
}

Path& bundled_dxc() {
  static Path library;
  return library;
}

}  // namespace core
