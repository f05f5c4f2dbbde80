#include "tests/support/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace tests {
namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() : root_(fs::canonical(fs::temp_directory_path()) / "shadelens é XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error{"cannot make a temporary folder"};
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

std::string ScratchFolder::path(std::string_view name) const {
  return name.empty() ? root_ : (fs::path{root_} / name).string();
}

void ScratchFolder::write(std::string_view name, std::string_view text) const { write_file(path(name), text); }

void write_file(const std::string& path, std::string_view text) {
  fs::create_directories(fs::path{path}.parent_path());
  if (!(std::ofstream{path, std::ios::binary} << text << std::flush))
    throw std::runtime_error{"cannot write " + path};
}

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream{path, std::ios::binary}.rdbuf();
  return text.str();
}

}  // namespace tests
