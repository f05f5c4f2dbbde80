// The inputs of one stage against the outputs of the stage before it.
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/stages/stage_link.hpp"

namespace core {
namespace {

using Varyings = std::vector<Varying>;

std::string semantic_of(const Varying& varying) {
  return fmt::format("{}{}", varying.semantic, varying.semantic_index);
}

/// What a value is called on both sides: its semantic, or its name less `in`, `out` and the like.
std::string meaning_of(const Varying& varying) {
  if (!varying.semantic.empty()) return semantic_of(varying);
  std::string name = lowercase(varying.name);
  for (const std::string_view prefix : {"out_", "out", "in_", "in", "vs_", "fs_", "v_", "f_"}) {
    if (name.starts_with(prefix)) return name.substr(prefix.size());
  }
  return name;
}

/// Minimum precision is a hint, and HLSL's bool is an integer between stages.
Scalar scalar_of(const Type& type) {
  if (type.scalar == Scalar::min16) return type.name.contains("float") ? Scalar::float32 : Scalar::uint32;
  return type.scalar == Scalar::boolean ? Scalar::uint32 : type.scalar;
}

/// Structs match member for member, whatever those are called.
bool have_one_shape(const Type& a, const Type& b) {
  if (a.kind != b.kind) return false;
  if (a.kind == TypeKind::array) return a.length == b.length && have_one_shape(*a.element, *b.element);
  if (a.kind != TypeKind::structure)
    return scalar_of(a) == scalar_of(b) && a.rows == b.rows && a.columns == b.columns;
  return std::ranges::equal(a.fields, b.fields,
                            [](const Field& x, const Field& y) { return have_one_shape(*x.type, *y.type); });
}

/// The part of a GLSL variable's interpolation that the other stage must repeat.
std::string interpolation_of(const Varying& varying, bool must_be_equal) {
  const std::string& words = varying.interpolation;
  const Type& type = *without_arrays(varying.type);
  // WGSL has no other way to pass an integer, so translators make it flat.
  const bool is_integer = type.kind != TypeKind::structure && !is_floating(type);
  if (words.contains("flat") || (must_be_equal && is_integer)) return "flat";
  std::string mode = words.contains("noperspective") ? "noperspective" : "smooth";
  for (const std::string_view sampling : {"centroid", "sample"}) {
    if (must_be_equal && words.contains(sampling)) mode += fmt::format(" {}", sampling);
  }
  return mode;
}

/// Where each element of a D3D signature is, as a register and a component. Each takes the first room that
/// there is among those that are interpolated as it is. Empty for one with elements that DXC packs otherwise.
std::map<const Varying*, std::pair<std::size_t, std::uint32_t>> pack(const Varyings& signature,
                                                                     const auto& is_packed) {
  struct Row {
    std::string mode;
    std::uint32_t used = 0;
  };
  std::vector<Row> rows;
  std::map<const Varying*, std::pair<std::size_t, std::uint32_t>> places;
  for (const Varying& varying : signature | std::views::filter(is_packed)) {
    const Type& type = *without_arrays(varying.type);
    const std::uint64_t height = element_count(*varying.type).value_or(0);
    constexpr std::uint64_t registers = 32;
    if (type.kind == TypeKind::matrix || height == 0 || height > registers || (height > 1 && type.rows < 4) ||
        (varying.is_system_value() && varying.semantic != "SV_POSITION"))
      return {};
    const bool is_flat =
        type.scalar != Scalar::float32 && type.scalar != Scalar::float16 && !type.name.contains("float");
    const std::string mode = (is_flat ? "nointerpolation" : varying.interpolation) +
                             (type.scalar < Scalar::min16 && type.scalar >= Scalar::int16 ? "16" : "");
    const auto has_room = [&](const Row& row) { return row.mode == mode && row.used + type.rows <= 4; };
    const std::size_t first = height == 1 ? std::ranges::find_if(rows, has_room) - rows.begin() : rows.size();
    rows.resize(std::max<std::size_t>(rows.size(), first + height), {mode});
    places[&varying] = {first, rows[first].used};
    for (Row& row : std::span{rows}.subspan(first, height)) row.used += type.rows;
  }
  return places;
}

class Link {
 public:
  Link(const StageRef& earlier, const StageRef& later)
      : earlier_(earlier),
        later_(later),
        target_(&later.shader->target_traits()),
        has_semantics_(later.shader->language_traits().has_semantics),
        outputs_(&*earlier.use().interface.outputs),
        inputs_(&*later.use().interface.inputs) {}

  std::vector<Mismatch> run() {
    // Only in SPIR-V do we know what locations a compiler gives to semantics.
    if (has_semantics_ && target_->link.matches_semantics) {
      link_by_semantic();
    } else if (!has_semantics_ || target_->takes_spirv()) {
      for (const Varying& input : *inputs_) link_by_location(input);
    }
    return std::move(found_);
  }

 private:
  void report(const Varying& input, const std::string& message, const Varying* output) {
    Related other{earlier_.use().name_range, fmt::format("the outputs of {}", earlier_.name())};
    if (output != nullptr)
      other = {output->range,
               fmt::format("{} writes {} {}", earlier_.name(), output->type->name, output->name)};
    found_.push_back(
        {MismatchKind::stage, input.range, fmt::format("'{}' {}", input.name, message), std::move(other)});
  }

  [[nodiscard]] const Varying* output_where(const auto& matches) const {
    const auto found = std::ranges::find_if(*outputs_, matches);
    return found == outputs_->end() ? nullptr : &*found;
  }

  /// HLSL may read several outputs as one array.
  [[nodiscard]] bool has_length(const Varying& input, const Varying& output, bool must_be_equal) const {
    const std::optional<std::uint64_t> read = element_count(*input.type);
    const std::optional<std::uint64_t> written = element_count(*output.type);
    if (must_be_equal) return read == written;
    return read <= written || (has_semantics_ && written == 1);
  }

  /// Vulkan since 1.3, and D3D, let a stage read the first components of a vector. OpenGL and WebGPU do not.
  bool check_type(const Varying& input, const Varying& output, const std::string& place, bool must_be_equal) {
    const Type& read = *without_arrays(input.type);
    const Type& written = *without_arrays(output.type);
    const bool is_plain = read.kind != TypeKind::matrix && written.kind != TypeKind::matrix && !must_be_equal;
    const bool has_shape =
        has_length(input, output, must_be_equal) &&
        (is_plain ? read.rows <= written.rows : read.rows == written.rows && read.columns == written.columns);
    const bool are_structs = read.kind == TypeKind::structure && written.kind == TypeKind::structure;
    if (are_structs ? have_one_shape(read, written) : has_shape && scalar_of(read) == scalar_of(written))
      return true;
    report(input,
           fmt::format("is {}{}, and {} writes {} there{}", input.type->name, place, earlier_.name(),
                       output.type->name, are_structs ? ", with other members" : ""),
           &output);
    return false;
  }

  /// For an input that starts inside an output: at a later column, element or component of it.
  void check_part(const Varying& input, const Varying& output, const std::string& place) {
    const Type& read = *without_arrays(input.type);
    const Type& written = *without_arrays(output.type);
    if (read.kind == TypeKind::structure || written.kind == TypeKind::structure) return;
    const bool is_plain =
        read.kind != TypeKind::matrix && written.kind != TypeKind::matrix && written.scalar < Scalar::int64;
    const bool passes_end = is_plain && input.component + read.rows > output.component + written.rows;
    if (!passes_end && scalar_of(read) == scalar_of(written)) return;
    report(input,
           fmt::format("is {}{}{}, and {} writes {} from location {}", input.type->name, place,
                       input.component == 0 ? "" : fmt::format(", component {}", input.component),
                       earlier_.name(), output.type->name, *output.location),
           &output);
  }

  /// Who needs both stages to interpolate alike, if anyone does. Elsewhere the fragment shader decides.
  [[nodiscard]] std::string_view interpolation_judge() const {
    if (!later_.shader->language_traits().repeats_interpolation ||
        !earlier_.shader->language_traits().repeats_interpolation)
      return {};
    if (target_->link.needs_equal_interpolation) return target_->title;
    return earlier_.use().interface.interpolation_judge.empty() ? ""
                                                                : later_.use().interface.interpolation_judge;
  }

  void check_interpolation(const Varying& input, const Varying& output) {
    const std::string read = interpolation_of(input, target_->link.needs_equal_interpolation);
    const std::string written = interpolation_of(output, target_->link.needs_equal_interpolation);
    if (read == written || interpolation_judge().empty()) return;
    report(input,
           fmt::format("is {}, and {} writes it as {}: {} needs one interpolation on both sides", read,
                       earlier_.name(), written, interpolation_judge()),
           &output);
  }

  void link_by_name(const Varying& input) {
    const Varying* output =
        output_where([&](const Varying& each) { return each.name == input.name && each.block == input.block; });
    if (output != nullptr) {
      if (check_type(input, *output, "", true)) check_interpolation(input, *output);
    } else if (input.is_read) {
      report(input,
             fmt::format("is read, and {} has no output of that name{}", earlier_.name(),
                         input.block.empty() ? "" : " in a block " + input.block),
             nullptr);
    }
  }

  void link_by_location(const Varying& input) {
    const bool may_match_name = target_->link.matches_names;
    const Varying* namesake =
        output_where([&](const Varying& each) { return meaning_of(each) == meaning_of(input); });
    if (may_match_name && (!input.location || (namesake != nullptr && !namesake->location)))
      return link_by_name(input);
    const auto has_location = [](const Varying& each) { return each.location || each.is_system_value(); };
    if (!input.location || (!may_match_name && !std::ranges::all_of(*outputs_, has_location))) return;
    // In SPIR-V the patch constants of HLSL take locations too.
    if (later_.stage() == Stage::tess_evaluation && has_semantics_ && !input.states_location) return;
    const Varying* output = output_where([&](const Varying& each) {
      return each.location && each.location <= input.location &&
             *input.location - *each.location < each.location_count && each.component <= input.component &&
             input.component - each.component < without_arrays(each.type)->rows;
    });
    const std::string place = fmt::format(" at location {}", *input.location);
    if (output != nullptr && namesake != nullptr && meaning_of(*output) != meaning_of(input) &&
        namesake->location && is_moved(input, *output)) {
      report(input,
             fmt::format("is{}, where {} writes '{}'; it writes '{}' at {}", place, earlier_.name(),
                         output->name, namesake->name, *namesake->location),
             namesake);
    } else if (output != nullptr && output->location == input.location &&
               output->component == input.component) {
      if (check_type(input, *output, place, target_->link.needs_equal_types))
        check_interpolation(input, *output);
    } else if (output != nullptr) {
      check_part(input, *output, place);
    } else if (input.is_read) {
      report(input,
             fmt::format("is read{}, which {} does not write", place, earlier_.name()) +
                 (namesake != nullptr && namesake->location
                      ? fmt::format("; it writes '{}' at {}", namesake->name, *namesake->location)
                      : ""),
             namesake);
    }
  }

  /// Where the user chose the locations, only names that both stages have can show a mistake.
  [[nodiscard]] bool is_moved(const Varying& input, const Varying& output) const {
    if (!input.semantic.empty() && !input.states_location) return input.is_read;
    return std::ranges::contains(*inputs_, meaning_of(output), meaning_of);
  }

  void link_by_semantic() {
    std::vector<std::pair<const Varying*, const Varying*>> matched;
    for (const Varying& input : *inputs_) {
      const Varying* output = output_where([&](const Varying& each) {
        return each.semantic == input.semantic && each.semantic_index <= input.semantic_index &&
               input.semantic_index - each.semantic_index < each.location_count;
      });
      if (input.semantic.empty() || (output == nullptr && input.is_system_value())) continue;
      if (output == nullptr) {
        report(input, fmt::format("is {}, which {} does not write", semantic_of(input), earlier_.name()),
               nullptr);
      } else if (output->semantic_index == input.semantic_index &&
                 check_type(input, *output, " in " + semantic_of(input), false)) {
        matched.emplace_back(&input, output);
      }
    }
    // A mesh shader's outputs are matched by semantic alone.
    if (!found_.empty() || earlier_.stage() == Stage::mesh) return;
    const auto written = pack(*outputs_, [](const Varying&) { return true; });
    const auto read = pack(*inputs_, [&](const Varying& each) {
      return !each.is_system_value() || std::ranges::contains(matched | std::views::keys, &each);
    });
    for (const auto& [input, output] : matched) {
      if (written.empty() || read.empty() || read.at(input) == written.at(output)) continue;
      const auto text_of = [](const std::pair<std::size_t, std::uint32_t>& place) {
        return fmt::format("{}.{}", place.first, "xyzw"[place.second]);
      };
      return report(
          *input,
          fmt::format("is {} in register {}, and {} writes that in {}: D3D needs both signatures in one order",
                      semantic_of(*input), text_of(read.at(input)), earlier_.name(),
                      text_of(written.at(output))),
          output);
    }
  }

  StageRef earlier_;
  StageRef later_;
  const TargetTraits* target_;
  bool has_semantics_;
  const Varyings* outputs_;
  const Varyings* inputs_;
  std::vector<Mismatch> found_;
};

}  // namespace

std::vector<Mismatch> interface_mismatches(const StageRef& earlier, const StageRef& later) {
  if (!earlier.use().interface.outputs || !later.use().interface.inputs) return {};
  return Link{earlier, later}.run();
}

}  // namespace core
