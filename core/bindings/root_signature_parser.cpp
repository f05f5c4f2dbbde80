#include "core/bindings/root_signature_parser.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <map>
#include <ranges>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

using Choices = std::span<const std::string_view>;

constexpr std::uint32_t all_ones = 0xFFFF'FFFF;  // what `unbounded` and an appended offset stand for
constexpr std::uint64_t no_end = std::uint64_t{1} << 32U;

/// The first four are in the order of SlotClass.
constexpr auto table_items = names("CBV", "SRV", "UAV", "Sampler", "visibility");
constexpr auto clauses =
    names("CBV", "SRV", "UAV", "RootConstants", "DescriptorTable", "StaticSampler", "RootFlags");
/// In the order of Visibility.
constexpr auto visibilities =
    names("SHADER_VISIBILITY_ALL", "SHADER_VISIBILITY_VERTEX", "SHADER_VISIBILITY_HULL",
          "SHADER_VISIBILITY_DOMAIN", "SHADER_VISIBILITY_GEOMETRY", "SHADER_VISIBILITY_PIXEL",
          "SHADER_VISIBILITY_AMPLIFICATION", "SHADER_VISIBILITY_MESH");
constexpr auto root_flags =
    names("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", "ALLOW_STREAM_OUTPUT", "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED",
          "SAMPLER_HEAP_DIRECTLY_INDEXED", "DENY_VERTEX_SHADER_ROOT_ACCESS", "DENY_HULL_SHADER_ROOT_ACCESS",
          "DENY_DOMAIN_SHADER_ROOT_ACCESS", "DENY_GEOMETRY_SHADER_ROOT_ACCESS", "DENY_PIXEL_SHADER_ROOT_ACCESS",
          "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS", "DENY_MESH_SHADER_ROOT_ACCESS");
/// A root descriptor takes the first three, and a range of samplers the last two.
constexpr auto range_flags = names("DATA_VOLATILE", "DATA_STATIC", "DATA_STATIC_WHILE_SET_AT_EXECUTE",
                                   "DESCRIPTORS_VOLATILE", "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS");
constexpr auto address_modes = names("TEXTURE_ADDRESS_WRAP", "TEXTURE_ADDRESS_MIRROR", "TEXTURE_ADDRESS_CLAMP",
                                     "TEXTURE_ADDRESS_BORDER", "TEXTURE_ADDRESS_MIRROR_ONCE");
constexpr auto comparisons =
    names("COMPARISON_NONE", "COMPARISON_NEVER", "COMPARISON_LESS", "COMPARISON_EQUAL", "COMPARISON_LESS_EQUAL",
          "COMPARISON_GREATER", "COMPARISON_NOT_EQUAL", "COMPARISON_GREATER_EQUAL", "COMPARISON_ALWAYS");
constexpr auto border_colours =
    names("STATIC_BORDER_COLOR_TRANSPARENT_BLACK", "STATIC_BORDER_COLOR_OPAQUE_BLACK",
          "STATIC_BORDER_COLOR_OPAQUE_WHITE", "STATIC_BORDER_COLOR_OPAQUE_BLACK_UINT",
          "STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT");

Choices filters() {
  static const std::vector<std::string> spelled = [] {
    std::vector<std::string> all;
    for (const std::string_view reduction : {"", "COMPARISON_", "MINIMUM_", "MAXIMUM_"}) {
      for (const std::string_view filter :
           {"MIN_MAG_MIP_POINT", "MIN_MAG_POINT_MIP_LINEAR", "MIN_POINT_MAG_LINEAR_MIP_POINT",
            "MIN_POINT_MAG_MIP_LINEAR", "MIN_LINEAR_MAG_MIP_POINT", "MIN_LINEAR_MAG_POINT_MIP_LINEAR",
            "MIN_MAG_LINEAR_MIP_POINT", "MIN_MAG_MIP_LINEAR", "ANISOTROPIC"})
        all.push_back(fmt::format("FILTER_{}{}", reduction, filter));
    }
    return all;
  }();
  static const std::vector<std::string_view> views{spelled.begin(), spelled.end()};
  return views;
}

bool equals_in_any_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a == b || lowercase(a) == lowercase(b));
}

std::string registers_text(const RootRange& range) {
  return registers_text(range.slot_class, range.space, range.first,
                        range.end == no_end ? 0 : range.end - range.first);
}

/// What stands in the parentheses of anything that has a register.
struct Arguments {
  RootRange range;
  Visibility visibility = Visibility::all;
  std::optional<std::uint32_t> count;
  std::uint32_t offset = all_ones;
};

/// Its functions throw the Problem that ends the reading.
class RootParser {
 public:
  explicit RootParser(std::span<const RootWord> words) : rest_(words) { signature_.range = peek().range; }

  RootSignature run() {
    // A comma may follow the last clause.
    while (!peek().text.empty()) {
      clause();
      if (!peek().text.empty()) expect(",");
    }
    return std::move(signature_);
  }

 private:
  [[noreturn]] static void reject(const SourceRange& range, const std::string& why) {
    throw root_signature_error(range, why);  // NOLINT(bugprone-std-exception-baseclass)
  }

  [[noreturn]] void reject_next(std::string_view wanted) const {
    reject(peek().range, peek().text.empty() ? fmt::format("it ends where {} should follow", wanted)
                                             : fmt::format("expected {}, and not '{}'", wanted, peek().text));
  }

  [[nodiscard]] const RootWord& peek() const { return rest_.front(); }
  const RootWord& take() { return std::exchange(rest_, rest_.subspan(1)).front(); }

  bool accept(std::string_view text) {
    if (!equals_in_any_case(peek().text, text)) return false;
    take();
    return true;
  }

  void expect(std::string_view text) {
    if (!accept(text)) reject_next(fmt::format("'{}'", text));
  }

  std::size_t one_of(Choices choices, std::string_view noun) {
    for (const auto& [index, choice] : choices | std::views::enumerate) {
      if (accept(choice)) return index;
    }
    if (peek().text.size() < 2) reject_next(noun);
    reject(peek().range, not_one_of(peek().text, noun, choices));
  }

  std::uint32_t natural() {
    const std::string_view text = peek().text;
    const std::optional<std::uint32_t> value = parse_decimal(text.substr(text.starts_with('+') ? 1 : 0));
    if (!value) reject_next("a decimal number of 32 bits");
    take();
    return *value;
  }

  double real() {
    const std::string& text = peek().text;
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool fits = std::abs(value) <= std::numeric_limits<float>::max();
    if (end == text.c_str() || !is_one_of(end, {"", "f", "F"}) || !fits) reject_next("a float");
    take();
    return value;
  }

  std::vector<std::string_view> flags(Choices choices) {
    std::vector<std::string_view> found;
    if (accept("0")) return found;
    do {
      add_unique(found, choices[one_of(choices, "a flag here")]);
    } while (accept("|"));
    return found;
  }

  void descriptor_flags(Choices choices) {
    const SourceRange start = peek().range;
    const std::vector<std::string_view> found = flags(choices);
    const auto count = [&found](std::string_view prefix) {
      return std::ranges::count_if(found, [prefix](std::string_view flag) { return flag.starts_with(prefix); });
    };
    if (count("DATA_") > 1) reject(start, "only one DATA_ flag can be given");
    if (count("DESCRIPTORS_VOLATILE") > 0 && std::ranges::contains(found, "DATA_STATIC"))
      reject(start, "DESCRIPTORS_VOLATILE cannot go with DATA_STATIC");
  }

  Visibility visibility() { return static_cast<Visibility>(one_of(visibilities, "a visibility")); }

  void sampler_state(std::string_view key) {
    static const std::map<std::string_view, Choices> named{
        {"filter", filters()},       {"addressU", address_modes},     {"addressV", address_modes},
        {"addressW", address_modes}, {"comparisonFunc", comparisons}, {"borderColor", border_colours}};
    const SourceRange start = peek().range;
    if (const auto choices = named.find(key); choices != named.end()) {
      one_of(choices->second, fmt::format("a value of {}", key));
    } else if (key == "maxAnisotropy") {
      if (natural() > 16) reject(start, "maxAnisotropy goes up to 16");
    } else if (const auto value = static_cast<float>(real()); key == "mipLODBias") {
      if (value < -16 || value > 15.99F) reject(start, "mipLODBias goes from -16 to 15.99");
    }
  }

  void value_of(std::string_view key, Choices known_flags, Arguments& out) {
    const SourceRange start = peek().range;
    if (key == "space") {
      out.range.space = natural();
    } else if (key == "visibility") {
      out.visibility = visibility();
    } else if (key == "flags") {
      descriptor_flags(known_flags);
    } else if (key == "offset") {
      out.offset = accept("DESCRIPTOR_RANGE_OFFSET_APPEND") ? all_ones : natural();
    } else if (key == "num32BitConstants") {
      out.count = natural();
    } else if (key == "numDescriptors") {
      out.count = accept("unbounded") ? all_ones : natural();
      if (out.count == 0) reject(start, "a range needs at least one descriptor");
    } else {
      sampler_state(key);
    }
  }

  /// After `keyword`. The register and the `keys` can come in any order.
  Arguments arguments(const RootWord& keyword, SlotClass slot_class, Choices keys, Choices known_flags = {}) {
    Arguments out{.range = {.slot_class = slot_class}};
    std::vector<std::string_view> seen;
    expect("(");
    do {
      const RootWord& word = peek();
      const std::optional<std::uint32_t> number =
          word.text.empty() ? std::nullopt : parse_decimal(std::string_view{word.text}.substr(1));
      const std::string_view key =
          number ? "the register" : keys[one_of(keys, fmt::format("an argument of {}", keyword.text))];
      if (std::ranges::contains(seen, key)) reject(word.range, fmt::format("{} is given twice", key));
      seen.push_back(key);
      if (number) {
        if (!word.text.starts_with(name_of(slot_class)))
          reject_next(fmt::format("a {} register", name_of(slot_class)));
        out.range.first = *number;
        out.range.range = take().range;
      } else {
        expect("=");
        value_of(key, known_flags, out);
      }
    } while (accept(","));
    expect(")");
    if (!std::ranges::contains(seen, "the register"))
      reject(keyword.range, fmt::format("{} needs a register, such as {}0", keyword.text, name_of(slot_class)));
    out.range.end = std::uint64_t{out.range.first} + 1;
    return out;
  }

  void clause() {
    static constexpr auto descriptor_keys = names("space", "visibility", "flags");
    static constexpr auto constants_keys = names("num32BitConstants", "space", "visibility");
    static constexpr auto sampler_keys =
        names("filter", "addressU", "addressV", "addressW", "mipLODBias", "maxAnisotropy", "comparisonFunc",
              "borderColor", "minLOD", "maxLOD", "space", "visibility");
    const RootWord& keyword = peek();
    const std::size_t position = one_of(clauses, "a part of a root signature");
    const std::string_view name = clauses.at(position);
    const auto add_single = [&](RootKind kind, const Arguments& given, std::uint32_t cost) {
      add({.kind = kind,
           .text = fmt::format("{}({})", name, registers_text(given.range)),
           .visibility = given.visibility,
           .cost = cost,
           .ranges = {given.range},
           .range = keyword.range});
    };
    // D3D12, "Root Signature Limits": a constant and a table cost one DWORD, and a descriptor two.
    if (name == "RootFlags") {
      signature_flags(keyword);
    } else if (name == "DescriptorTable") {
      add(table(keyword));
    } else if (name == "StaticSampler") {
      add_single(RootKind::static_sampler, arguments(keyword, SlotClass::s, sampler_keys), 0);
    } else if (name == "RootConstants") {
      const Arguments given = arguments(keyword, SlotClass::b, constants_keys);
      if (!given.count) reject(keyword.range, "RootConstants needs num32BitConstants");
      add_single(RootKind::constants, given, *given.count);
    } else {
      add_single(
          RootKind::descriptor,
          arguments(keyword, static_cast<SlotClass>(position), descriptor_keys, Choices{range_flags}.first(3)),
          2);
    }
  }

  void signature_flags(const RootWord& keyword) {
    if (std::exchange(has_flags_, true)) reject(keyword.range, "RootFlags is given twice");
    expect("(");
    for (const std::string_view flag : flags(root_flags)) {
      signature_.indexes_resource_heap |= flag.starts_with("CBV_SRV_UAV_HEAP");
      signature_.indexes_sampler_heap |= flag.starts_with("SAMPLER_HEAP");
      if (flag.starts_with("DENY_"))
        signature_.denied.push_back(*from_name<Visibility>(lowercase(split(flag, '_').at(1))));
    }
    expect(")");
  }

  RootParameter table(const RootWord& keyword) {
    RootParameter table{.kind = RootKind::table, .cost = 1, .range = keyword.range};
    std::vector<std::string> texts;
    bool has_visibility = false;
    expect("(");
    do {
      const RootWord& word = peek();
      const std::size_t position = one_of(table_items, "a part of a descriptor table");
      if (table_items.at(position) == "visibility") {
        if (std::exchange(has_visibility, true)) reject(word.range, "visibility is given twice");
        expect("=");
        table.visibility = visibility();
      } else {
        table.ranges.push_back(table_range(word, static_cast<SlotClass>(position), table.ranges));
        texts.push_back(fmt::format("{}({})", table_items.at(position), registers_text(table.ranges.back())));
      }
    } while (accept(","));
    expect(")");
    table.text = fmt::format("DescriptorTable({})", join_some(texts, 4));
    return table;
  }

  RootRange table_range(const RootWord& keyword, SlotClass slot_class, const std::vector<RootRange>& earlier) {
    static constexpr auto keys = names("numDescriptors", "space", "offset", "flags");
    const bool is_sampler = slot_class == SlotClass::s;
    const Arguments given =
        arguments(keyword, slot_class, keys, Choices{range_flags}.subspan(is_sampler ? 3 : 0));
    RootRange range = given.range;
    range.end = given.count == all_ones ? no_end : std::uint64_t{range.first} + given.count.value_or(1);
    if (range.end > no_end) reject(range.range, "the range goes past the last register");
    if (earlier.empty()) return range;
    if (is_sampler != (earlier.back().slot_class == SlotClass::s))
      reject(keyword.range, "samplers need a descriptor table of their own");
    if (earlier.back().end == no_end && given.offset == all_ones)
      reject(keyword.range, "a range that follows an unbounded one needs an offset");
    return range;
  }

  void add(RootParameter parameter) {
    for (const RootRange& range : parameter.ranges) {
      std::vector<Taken>& taken = taken_[{range.slot_class, range.space}];
      for (const auto& [other, visibility] : taken) {
        const bool meet = visibility == parameter.visibility || visibility == Visibility::all ||
                          parameter.visibility == Visibility::all;
        if (meet && other.first < range.end && range.first < other.end)
          reject(range.range, fmt::format("{} overlaps the earlier {}, and a stage would see both: give one "
                                          "other registers or another visibility",
                                          registers_text(range), registers_text(other)));
      }
      taken.emplace_back(range, parameter.visibility);
    }
    if (parameter.kind != RootKind::static_sampler) parameter.index = next_index_++;
    signature_.parameters.push_back(std::move(parameter));
  }

  using Taken = std::pair<RootRange, Visibility>;

  std::span<const RootWord> rest_;  // never empty: the last word stands for the end
  RootSignature signature_;
  std::map<std::pair<SlotClass, std::uint32_t>, std::vector<Taken>> taken_;
  std::uint32_t next_index_ = 0;
  bool has_flags_ = false;
};

}  // namespace

std::expected<RootSignature, Problem> parse_root_signature(std::span<const RootWord> words) {
  try {
    return RootParser{words}.run();
  } catch (const Problem& problem) {
    return std::unexpected(problem);
  }
}

Problem root_signature_error(const SourceRange& range, std::string_view why) {
  return {
      .range = range, .message = fmt::format("root signature: {}", why), .cause = Cause::root_signature_syntax};
}

}  // namespace core
