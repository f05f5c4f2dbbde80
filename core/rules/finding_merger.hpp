#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "core/model/facts.hpp"

namespace core::rules {

/// Which findings list the variants that they hold in.
enum class VariantNames : std::uint8_t { all, when_some_are_spared };

/// Makes one of the findings that several targets, variants or including files share. It keeps no shader's
/// facts, and one bit for each variant that a finding holds in.
class FindingMerger {
 public:
  /// Also for a shader without findings, since that tells what the others' do not hold for.
  void add(const ShaderFacts& shader, std::vector<Finding> findings);

  /// Ordered by place. This object keeps their ranges alive.
  [[nodiscard]] std::vector<Finding> merged(VariantNames names = VariantNames::all) const;

 private:
  struct Scope {
    std::set<Target> targets;
    std::vector<bool> variants;  // by number, up to the last that it has

    void add(Target target, std::size_t variant);
  };
  using Scopes = std::map<Path, Scope>;  // by the shader's path

  struct Entry {
    Finding finding;
    Scopes scopes;
  };

  [[nodiscard]] std::vector<std::string> variants_in(const Scopes& scopes) const;

  std::map<std::tuple<Path, SourceOffset, std::string_view, std::string>, Entry> entries_;
  Scopes checked_;
  std::map<std::string, std::size_t> variant_numbers_;
  std::vector<std::string> variant_names_;  // by number
  std::set<FileRef> files_;
};

}  // namespace core::rules
