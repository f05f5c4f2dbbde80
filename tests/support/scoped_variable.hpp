#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "server/platform/environment.hpp"

namespace tests {

/// Sets a variable of the environment for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) { set(value); }
  ~ScopedVariable() { set(before_); }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

 private:
  void set(const std::optional<std::string>& value) const {
#ifdef _WIN32
    _putenv_s(name_, value.value_or("").c_str());
#else
    value ? setenv(name_, value->c_str(), 1) : unsetenv(name_);
#endif
  }

  const char* name_;
  std::optional<std::string> before_ = server::platform::variable(name_);
};

}  // namespace tests
