// How alike two declarations are, by their names alone. Sizes and offsets never count, since the pairs that
// matter are those whose bytes disagree.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace core {

/// A name, split once for many comparisons.
struct SplitName {
  explicit SplitName(std::string_view written);

  std::string plain;
  std::vector<std::string> words;
};

/// From 0 to 1, which only the same name gets. `proj` is much like `projection`, and `model` like `modelView`.
double resemblance(const SplitName& one, const SplitName& other);

struct MemberResemblance {
  double total = 0;  // of each of the shader's members with its best match, less for one that is out of order
  std::size_t same = 0;  // how many have the same name, in the same order
  std::size_t same_anywhere = 0;
};

MemberResemblance resemblance(std::span<const SplitName> shader, std::span<const SplitName> host);

}  // namespace core
