#pragma once

#include <string>
#include <utility>

namespace tests {

/// The shadelens that is tested.
inline std::string& executable() {
  static std::string path = SHADELENS_EXECUTABLE;
  return path;
}

/// While it lives, the executable has no DXC of its own. That differs only on Windows, where a copy is run.
class WithoutDxc {
 public:
  WithoutDxc() = default;
  ~WithoutDxc() { executable() = before_; }
  WithoutDxc(const WithoutDxc&) = delete;
  WithoutDxc& operator=(const WithoutDxc&) = delete;

 private:
#ifdef SHADELENS_WITHOUT_DXC
  std::string before_ = std::exchange(executable(), SHADELENS_WITHOUT_DXC);
#else
  std::string before_ = executable();
#endif
};

}  // namespace tests
