#include "core/ide/subject.hpp"

#include <algorithm>
#include <span>

#include "core/sema/access_path.hpp"
#include "core/sema/locals.hpp"

namespace core {
namespace {

using Steps = std::span<const AccessStep>;

void add_index(MemberPlace& place, const AccessStep& step, std::optional<Bytes> stride,
               std::optional<std::uint64_t> length) {
  place.path += fmt::format("[{}]", step.text);
  if (!place.offset) return;
  const std::uint64_t bound = length.value_or(0) > 0 ? *length : limits::buffer_bytes;
  if (!stride || step.index >= bound) {
    place.offset.reset();
    place.why_unknown =
        stride ? fmt::format("the index {} is out of range", *step.index) : "the array's stride is unknown";
  } else if (step.index) {
    *place.offset += *step.index * *stride;
  } else {
    place.indices.push_back({step.text, *stride});
  }
}

/// Empty when the steps leave the layout, as through a pointer or a swizzle.
std::optional<MemberPlace> follow(MemberPlace place, Steps steps) {
  const TypeLayout* layout = place.origin.layout;
  for (const AccessStep& step : steps) {
    if (step.is_index != (layout->element != nullptr)) return std::nullopt;
    if (step.is_index) {
      add_index(place, step, layout->stride, layout->type->length);
      layout = layout->element.get();
      continue;
    }
    place.member = layout->find_member(step.text);
    if (place.member == nullptr) return std::nullopt;
    place.path += (place.path.empty() ? "" : ".") + step.text;
    place.owner = layout->type->name;
    if (place.offset && !place.member->offset) place.why_unknown = place.member->why_unknown;
    place.offset = place.offset && place.member->offset ? std::optional{*place.offset + *place.member->offset}
                                                        : std::nullopt;
    layout = place.member->layout.get();
  }
  return place.member != nullptr ? std::optional{std::move(place)} : std::nullopt;
}

Steps after_indices(Steps steps) {
  return {std::ranges::find(steps, false, &AccessStep::is_index), steps.end()};
}

/// A built-in function or method that reads or writes a texture or a buffer.
bool is_access_function(std::string_view name) {
  static constexpr auto prefixes =
      names("texture", "texel", "image", "atomic", "Sample", "Load", "Store", "Gather", "Interlocked");
  return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

class Finder {
 public:
  Finder(const ShaderFacts& facts, const Declarations& declarations)
      : facts_(&facts), declarations_(&declarations), uses_(struct_uses(facts)) {}

  Subject at(SourceOffset cursor) {
    add_declared(cursor);
    const std::optional<TokenIndex> name =
        found_.empty() ? name_at(*declarations_, *facts_->file, cursor) : std::nullopt;
    if (!name) return std::move(found_);

    const SourceRange written = declarations_->token(*name).range;
    found_.range =
        written.contains(*facts_->file, cursor) ? written : SourceRange{facts_->file.get(), cursor, cursor};
    if (const std::optional<AccessPath> path = access_path_to(*declarations_, *name)) {
      add_from_variable(*path);
      if (found_.empty()) add_from_value(path->root_type, path->steps);
    } else if (const TypeRef type = struct_behind(*declarations_, type_named_at(*declarations_, *name))) {
      add_struct(*type);
      if (found_.empty() && type->holds_data) found_.loose_struct = type;
    }
    if (found_.empty()) add_accesses(*name);
    return std::move(found_);
  }

 private:
  void add_accesses(TokenIndex name) {
    const Token& token = declarations_->token(name);
    const auto function = std::ranges::find_if(
        declarations_->functions, [name](const Function& each) { return each.body.contains(name); });
    if (function == declarations_->functions.end()) return;
    const Locals locals{*declarations_, *function};
    const Local* local = declarations_->token(name - 1).is(".") ? nullptr : locals.find(token.text, name);
    const bool is_handle = local != nullptr && local->resource;
    if (!is_handle && !(declarations_->token(name + 1).is("(") && is_access_function(token.text))) return;

    for (const EntryUse& use : facts_->uses) {
      if (!use.accesses) continue;
      for (const TracedAccess& traced : *use.accesses) {
        if (!traced.line.contains(*facts_->file, token.range.begin)) continue;
        const Resource* resource = traced.resource ? &facts_->resources[*traced.resource] : nullptr;
        const ResourceKind kind = resource != nullptr ? resource->kind : ResourceKind::unknown;
        const bool is_constant = kind == ResourceKind::uniform_buffer || kind == ResourceKind::push_constant ||
                                 kind == ResourceKind::parameter_block;
        if (resource == nullptr || (is_handle ? kind == local->resource : !is_constant))
          found_.accesses.push_back(&traced);
      }
    }
  }

  void add_declared(SourceOffset cursor) {
    // A name that a macro made covers the whole invocation, so a name that was written there wins.
    SourceRange narrowest;
    const auto consider = [&](const SourceRange& range) {
      const bool is_narrower = !narrowest || range.end - range.begin < narrowest.end - narrowest.begin;
      if (range.contains(*facts_->file, cursor) && is_narrower) narrowest = range;
    };
    for (const Resource& resource : facts_->resources) {
      consider(resource.name_range);
      consider(resource.variable_range);
    }
    for (const StructUse& use : uses_) {
      consider(use.layout->type->name_range);
      for (const MemberLayout& member : use.layout->members) consider(member.field->name_range);
    }
    if (narrowest) return add_declared_at(narrowest);
    for (const TypeRef& type : facts_->structs) {
      consider(type->name_range);
      for (const Field& field : type->fields) consider(field.is_base ? SourceRange{} : field.name_range);
      if (narrowest && !found_.loose_struct) found_ = {.range = narrowest, .loose_struct = type};
    }
  }

  void add_declared_at(const SourceRange& name) {
    found_.range = name;
    for (const Resource& resource : facts_->resources) {
      const bool is_glsl_block = facts_->language == Language::glsl && resource.layout &&
                                 resource.layout->root->type->name_range == name;
      if (resource.name_range == name || resource.variable_range == name || is_glsl_block)
        add_resource(resource);
    }
    const bool names_resource = !found_.empty();
    for (const StructUse& use : uses_) {
      if (use.layout->type->name_range == name && !names_resource) found_.structs.push_back(use);
      for (const MemberLayout& member : use.layout->members) {
        if (member.field->name_range == name)
          add_member({.origin = use}, std::array{AccessStep{member.field->name}});
      }
    }
  }

  void add_resource(const Resource& resource) {
    if (!resource.is_repeat) found_.resources.push_back(&resource);
    // The first member of a gathered buffer stands for it, but is shown as a member.
    if (resource.layout && (resource.variable_range || resource.is_raw))
      found_.structs.push_back({&resource, resource.layout->root.get()});
  }

  /// Layouts may hold the compiler's version of a struct, so structs are matched by where they are declared.
  [[nodiscard]] static bool is_use_of(const StructUse& use, const Type& type) {
    return type.name_range && use.layout->type->name_range == type.name_range &&
           (use.layout->type->name == type.name || !type.name.contains('<'));
  }

  void add_struct(const Type& type) {
    std::ranges::copy_if(uses_, std::back_inserter(found_.structs),
                         [&](const StructUse& use) { return is_use_of(use, type); });
  }

  void add_member(MemberPlace start, Steps steps) {
    if (std::optional<MemberPlace> place = follow(std::move(start), steps))
      found_.members.push_back(std::move(*place));
  }

  void add_from_variable(const AccessPath& path) {
    for (const Resource& resource : facts_->resources) {
      const StructUse whole{&resource, resource.layout ? resource.layout->root.get() : nullptr};
      const MemberLayout* member =
          resource.members_are_global && resource.layout ? whole.layout->find_member(path.root_name) : nullptr;
      if (member != nullptr && member->field->name_range == path.root_range) {
        std::vector<AccessStep> steps{{path.root_name}};
        steps.append_range(path.steps);
        add_member({.origin = whole}, steps);
      } else if (path.root_range && resource.variable_range == path.root_range) {
        add_within(whole, path);
      }
    }
  }

  /// `whole` is a resource that the path's variable is, or holds.
  void add_within(const StructUse& whole, const AccessPath& path) {
    std::string name = path.root_name;
    Steps rest = path.steps;
    while (name != unqualified(whole.resource->name) && !after_indices(rest).empty()) {
      rest = after_indices(rest);
      name += "." + rest.front().text;
      rest = rest.subspan(1);
    }
    if (name != unqualified(whole.resource->name)) return;
    const Steps members = after_indices(rest);
    if (members.empty()) return add_resource(*whole.resource);
    if (whole.layout == nullptr || whole.resource->is_raw) return;

    // Earlier indices choose a buffer from an array of them; the last one chooses an element.
    MemberPlace start{.origin = whole};
    const std::size_t indices = rest.size() - members.size();
    if (whole.buffer().is_element && indices > 0) {
      start.path = name;
      add_index(start, rest[indices - 1], whole.buffer().size, std::nullopt);
    }
    add_member(std::move(start), members);
  }

  /// For a copy or a pointer: from the outermost struct on the way that some buffer holds.
  void add_from_value(TypeRef type, Steps steps) {
    for (steps = after_indices(steps); !steps.empty() && found_.empty();
         steps = after_indices(steps.subspan(1))) {
      const TypeRef owner = struct_behind(*declarations_, type);
      const Field* field = owner ? owner->find_field(steps.front().text) : nullptr;
      if (field == nullptr) return;
      for (const StructUse& use : uses_) {
        if (is_use_of(use, *owner)) add_member({.origin = use}, steps);
      }
      type = field->type;
    }
  }

  const ShaderFacts* facts_;
  const Declarations* declarations_;
  std::vector<StructUse> uses_;
  Subject found_;
};

}  // namespace

Subject subject_at(const ShaderFacts& facts, const Declarations& declarations, SourceOffset cursor) {
  return Finder{facts, declarations}.at(cursor);
}

}  // namespace core
