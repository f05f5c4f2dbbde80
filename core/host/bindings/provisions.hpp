// What `ProvisionReader` hands to the check.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/host/bindings/binding_check.hpp"
#include "core/host/bindings/loads.hpp"

namespace core {

struct Provisions {
  /// Where the program names the shader.
  struct Site {
    SourceRange name;
    bool uses_sdl = false;
    std::vector<flow::Load> loads;
    std::string why_none;
  };

  std::shared_ptr<const HostIndex> index;  // it keeps every range alive
  std::vector<Site> sites;
};

}  // namespace core
