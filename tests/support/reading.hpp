// A shader as the reader alone sees it, with no compiler.
#pragma once

#include <algorithm>

#include "core/sema/body.hpp"
#include "core/workspace/workspace.hpp"

namespace tests {

class Reading {
 public:
  /// In a folder that does not exist.
  Reading(std::string_view name, std::string text) : path_(core::Path::canonical("/shadelens-reading") / name) {
    edit(std::move(text));
  }

  void add_file(std::string_view name, std::string text) {
    workspace_.files().set_overlay(path_.parent() / name, std::move(text));
  }
  void edit(std::string text) {
    workspace_.edit(path_, std::move(text));
    source_ = workspace_.read(path_, {}).value().front().declarations;
  }

  [[nodiscard]] const core::Declarations& source() const { return *source_; }
  /// Of the first function of that name.
  [[nodiscard]] const core::Body& body(std::string_view name) const {
    const auto& functions = source_->functions;
    return body_of(*source_,
                   functions.at(std::ranges::find(functions, name, &core::Function::name) - functions.begin()));
  }

 private:
  core::Path path_;
  core::Workspace workspace_;
  std::shared_ptr<const core::Declarations> source_;
};

}  // namespace tests
