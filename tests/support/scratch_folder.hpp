#pragma once

#include <string>
#include <string_view>

namespace tests {

/// A temporary folder, with a space and an accent in its name, that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] std::string path(std::string_view name = {}) const;
  void write(std::string_view name, std::string_view text) const;
  /// In one step, so that a server that is watching never sees the file empty.
  void replace(std::string_view name, std::string_view text) const;

 private:
  std::string root_;
};

/// Makes its folders too.
void write_file(const std::string& path, std::string_view text);
std::string read_file(const std::string& path);

}  // namespace tests
