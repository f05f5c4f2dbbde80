// glm and DirectXMath each have a macro that changes the layout of their types, and that is usually defined
// where a parse without the build's flags does not see it. This looks for signs that the project defines it.
#pragma once

#include <map>
#include <string>

#include "core/backends/clang/cpp_project.hpp"
#include "core/backends/clang/cpp_unit.hpp"

namespace core::clang {

struct LayoutSwitch;

class LayoutSwitches {
 public:
  LayoutSwitches(const CppUnit& unit, const CppCommand& command, CppProject& project)
      : unit_(&unit), command_(&command), project_(&project) {}

  /// Why a math library's type may have another layout in the build, or empty.
  std::string doubt_about(Cursor declaration);

 private:
  std::string doubt_about(const LayoutSwitch& each);
  /// The name of a file that may define it out of the parse's sight, or empty.
  std::string definer_of(const LayoutSwitch& each);

  const CppUnit* unit_;
  const CppCommand* command_;
  CppProject* project_;
  std::map<const LayoutSwitch*, std::string> known_;
};

}  // namespace core::clang
