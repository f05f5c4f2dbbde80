#include "core/backends/clang/cpp_switches.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace core::clang {

struct LayoutSwitch {
  StandIn library;
  std::string_view macro;
  std::string_view older_name;
  std::string_view first_macro;  // the library defines it before it has declared anything
  bool is_known_to_stand_in;
};

namespace {

// What glm's does depends on its release, the compiler and the instruction set.
constexpr LayoutSwitch glm_switch{StandIn::glm, "GLM_FORCE_DEFAULT_ALIGNED_GENTYPES", "GLM_FORCE_ALIGNED",
                                  "GLM_SETUP_INCLUDED", false};
constexpr LayoutSwitch directx_switch{StandIn::directx_math, "_XM_NO_INTRINSICS_", "_XM_NO_INTRINSICS_",
                                      "XM_CALLCONV", true};

constexpr auto build_files = names("CMakeLists.txt", "*.cmake", "CMakePresets.json", "*.vcxproj", "*.props",
                                   "meson.build", "premake5.lua", "xmake.lua", "Makefile", "*.mk", "*.bazel",
                                   "*.gn", "*.pro", "SConstruct", "build.zig");

std::string_view title_of(const LayoutSwitch& each) {
  return enum_names<StandIn>.at(std::to_underlying(each.library));
}

/// For each time that the text names the macro, what comes before it on its line.
std::vector<std::string_view> mentions_in(std::string_view text, const LayoutSwitch& each) {
  std::vector<std::string_view> all;
  for (const std::string_view name : {each.macro, each.older_name}) {
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      const std::size_t start = text.rfind('\n', at) + 1;
      // GLM_FORCE_ALIGNED_GENTYPES only adds types.
      if (!text.substr(at + name.size()).starts_with('_')) all.push_back(trim(text.substr(start, at - start)));
    }
  }
  return all;
}

bool has_definition(std::string_view text, const LayoutSwitch& each) {
  return std::ranges::any_of(mentions_in(text, each), [](std::string_view before) {
    return before.starts_with('#') && trim(before.substr(1)) == "define";
  });
}

}  // namespace

std::string LayoutSwitches::definer_of(const LayoutSwitch& each) {
  // The library's own tests try every switch.
  const std::string own_folder = fmt::format("/{}/", lowercase(title_of(each)));
  for (const std::string_view name : build_files) {
    for (const Path& path : project_->files_named(std::string{name})) {
      if (!lowercase(path.text()).contains(own_folder) && !mentions_in(project_->text_of(path), each).empty())
        return std::string{path.name()};
    }
  }
  for (const Path& path : project_->precompiled_headers()) {
    if (has_definition(project_->text_of(path), each)) return std::string{path.name()};
  }
  // In a branch that is off without the build's flags. The library itself defines it for its older name.
  for (Handle file : unit_->files()) {
    const std::string_view text = unit_->text_of(file);
    if (has_definition(text, each) && !text.contains(each.first_macro))
      return std::string{unit_->path_of(file).name()};
  }
  return {};
}

std::string LayoutSwitches::doubt_about(const LayoutSwitch& each) {
  const Library& library = unit_->library();
  std::string definer;
  for (const Cursor& child : unit_->children()) {
    if (child.kind != CursorKind::macro_definition && child.kind != CursorKind::inclusion) continue;
    const std::string name = library.take(library.name_of(child));
    if (name == each.first_macro) break;
    if (name == each.macro || name == each.older_name) {
      if (each.is_known_to_stand_in || !unit_->stand_ins().contains(each.library)) return {};
      return fmt::format(
          "{0} is missing, and only its own headers say what {1} does. Fetch {0}, or give its "
          "folder with -I in host.flags",
          title_of(each), name);
    }
    if (!definer.empty() || !std::ranges::contains(unit_->missing_includes(), name, &MissingInclude::name))
      continue;
    // Quotes are for a project's own headers.
    const Place end = library.place_of(library.end_of(library.extent_of(child)));
    if (unit_->text_of(end.file).substr(0, end.offset).ends_with('"'))
      definer = fmt::format("the missing '{}'", name);
  }
  for (const auto& [flag, value] : command_->flags | std::views::pairwise) {
    if (flag == "-U" && value == each.macro) return {};
  }
  if (definer.empty() && !command_->is_from_build) definer = definer_of(each);
  if (definer.empty()) return {};
  return fmt::format("it depends on the macro {0}, which {1} may define. Give -D{0} or -U{0} in host.flags",
                     each.macro, definer);
}

std::string LayoutSwitches::doubt_about(Cursor declaration) {
  const Library& library = unit_->library();
  const Cursor parent = library.parent_of(declaration);
  if (parent.kind != CursorKind::name_space) return {};
  const std::string scope = library.take(library.name_of(parent));
  const LayoutSwitch* found = nullptr;
  if (scope == "glm" && is_record(declaration.kind)) found = &glm_switch;
  if (scope == "DirectX" && is_one_of(library.take(library.name_of(declaration)), {"XMVECTOR", "XMMATRIX"}))
    found = &directx_switch;
  if (found == nullptr) return {};
  if (!known_.contains(found)) known_.emplace(found, doubt_about(*found));
  return known_.at(found);
}

}  // namespace core::clang
