#pragma once

#include <filesystem>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {

/// A project in which `files` are committed, for `shadelens diff HEAD`.
class Repository : public Project {
 public:
  Repository(std::initializer_list<std::pair<std::string, std::string>> files) : Project(files) {
    needs_program("git");
    create(".");
  }

  /// Commits all that is in `at` to a new repository there.
  void create(const std::string& at) const {
    git({"-C", at, "init"});
    write(at + "/.git/info/exclude", ".cache/\n");
    commit(at);
  }
  void commit(const std::string& at = ".") const {
    git({"-C", at, "add", "-A"});
    git({"-C", at, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "a"});
  }
  void git(Strings arguments) const {
    // The tests may be run by a hook of another repository.
    arguments.insert(arguments.begin(), {"-u", "GIT_DIR", "-u", "GIT_INDEX_FILE", "-u", "GIT_WORK_TREE",
                                         "GIT_CONFIG_GLOBAL=/dev/null", "git"});
    const Outcome outcome = run_program("env", folder(), arguments);
    INFO(outcome.error);
    REQUIRE(outcome.status == 0);
  }

  void write(const std::string& name, const std::string& text) const { folder().write(name, text); }
  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    std::string text = read_file(folder().path(name));
    REQUIRE(text.contains(from));
    write(name, text.replace(text.find(from), from.size(), to));
  }
  void remove(const std::string& name) const { std::filesystem::remove_all(folder().path(name)); }
  void move(const std::string& from, const std::string& to) const {
    write(to, read_file(folder().path(from)));
    remove(from);
  }

  [[nodiscard]] Outcome run_in(const std::string& at, Strings arguments) const {
    arguments.insert(arguments.begin(), {"-C", at, executable()});
    return run_program("env", folder(), arguments);
  }
  [[nodiscard]] std::string diff(Strings arguments = {}) const {
    arguments.insert(arguments.begin(), {"diff", "HEAD"});
    const Outcome outcome = run(arguments);
    INFO(outcome.error);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }
  [[nodiscard]] Json diff_json() const { return Json::parse(diff({"--format", "json"})); }
  [[nodiscard]] int check() const { return run({"diff", "HEAD", "--check"}).status; }
};

/// A compute shader with `text` on its second line.
inline std::string compute_with(const std::string& text) {
  return "#version 450\n" + text + "\nvoid main() {}\n";
}

}  // namespace tests
