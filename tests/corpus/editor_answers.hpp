#pragma once

#include <optional>
#include <string>

#include "tests/support/lsp_client.hpp"

namespace corpus {

/// Asks one build's language server what an editor would, with the current folder as its workspace.
class EditorAnswers {
 public:
  EditorAnswers(std::string executable, std::size_t names_per_file)
      : executable_(std::move(executable)), names_per_file_(names_per_file) {}

  /// An object with an answer for each request. If the server dies or hangs, it has a "failure".
  tests::Json about(const std::string& path, const std::string& language);

 private:
  void start();
  void ask_all(const std::string& path, const std::string& language, tests::Json& answers);
  /// By URI. Later sets add the findings about twins and other stages, whenever those are ready.
  tests::Json take_first_diagnostics();

  std::string executable_;
  std::size_t names_per_file_;
  std::optional<tests::LspClient> client_;
};

}  // namespace corpus
