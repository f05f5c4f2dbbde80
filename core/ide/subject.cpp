#include "core/ide/subject.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <span>

#include "core/sema/directives.hpp"
#include "core/sema/file_scope.hpp"
#include "core/sema/place.hpp"

namespace core {
namespace {

using Steps = std::span<const Projection>;

void add_index(MemberPlace& place, const Projection& step, std::optional<Bytes> stride,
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
  for (const Projection& step : steps) {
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
  return {std::ranges::find(steps, false, &Projection::is_index), steps.end()};
}

/// A built-in function or method that reads or writes a texture or a buffer.
bool is_access_function(std::string_view name) {
  static constexpr auto prefixes =
      names("texture", "texel", "image", "atomic", "Sample", "Load", "Store", "Gather", "Interlocked");
  return std::ranges::any_of(prefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

/// `a.b` or `A::b` for its last name, and else the name itself.
SyntaxNode expression_ending_with(SyntaxNode name) {
  const SyntaxNode parent = name.parent();
  const bool is_qualified = parent.is(SyntaxKind::member) || parent.is(SyntaxKind::path);
  return is_qualified && parent.last_child() == name ? parent : name;
}

bool is_called(SyntaxNode name) {
  const SyntaxNode callee = expression_ending_with(name);
  return callee.parent().is(SyntaxKind::call) && callee.parent().child(0) == callee;
}

/// A name, and the checked item that it is in.
struct NameInBody {
  const Body* body = nullptr;
  const Reference* reference = nullptr;  // null when there is no name
};

/// The last name in what a macro expands to, if all of that stands for memory.
NameInBody last_name_in(const Declarations& declarations, TokenRange expansion) {
  const Body* body = body_at(declarations, expansion.begin);
  if (body == nullptr) return {};
  SyntaxNode node = body->node_at(expansion.end - 1);
  while (node && node.range().begin > expansion.begin) node = node.parent();
  // After a dot, the expansion only ends an expression.
  const bool is_whole =
      node.range().begin == expansion.begin || declarations.token(expansion.begin - 1).is(".");
  if (!is_whole || node.range().end != expansion.end) return {};
  node = expression_ending_with(node);
  if (!is_expression(node.kind()) || !place_of(declarations, *body, node)) return {};
  while (node.is(SyntaxKind::parenthesized) || node.is(SyntaxKind::index) || node.is(SyntaxKind::unary))
    node = node.child(0);
  return {body, node.is(SyntaxKind::call) ? nullptr : body->reference_of(node)};
}

NameInBody name_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset) {
  const Token* written = written_name_at(declarations, file, offset);
  if (written == nullptr) return {};
  TokenRange expansion;
  for (TokenIndex at = 0; at < declarations.tokens.size(); ++at) {
    const Token& token = declarations.tokens[at];
    if (token.range.begin != written->range.begin || token.range.file != &file) continue;
    if (!token.from_macro) {
      const Body* body = body_at(declarations, at);
      return {body, body != nullptr ? body->reference_at(at) : nullptr};
    }
    expansion = {expansion.empty() ? at : expansion.begin, at + 1};
  }
  return expansion.empty() ? NameInBody{} : last_name_in(declarations, expansion);
}

class Finder {
 public:
  Finder(const ShaderFacts& facts, const Declarations& declarations)
      : facts_(&facts), declarations_(&declarations), uses_(struct_uses(facts)) {}

  Subject at(SourceOffset cursor) {
    add_declared(cursor);
    if (!found_.empty()) return std::move(found_);
    const auto [body, name] = name_at(*declarations_, *facts_->file, cursor);
    if (name == nullptr) return {};

    const SourceRange written = declarations_->token(name->token).range;
    found_.range =
        written.contains(*facts_->file, cursor) ? written : SourceRange{facts_->file.get(), cursor, cursor};
    const Symbol* symbol = name->resolution == Resolution::symbol ? &body->symbols()[name->symbol] : nullptr;
    if (symbol != nullptr && symbol->is_type()) {
      if (!body->symbols().is_builtin(name->symbol) && !symbol->is(SymbolKind::type_parameter))
        add_type(*symbol);
    } else if (symbol != nullptr && !name->is_declaration && !is_called(name->node)) {
      add_value(*body, name->node, *symbol);
    }
    if (found_.empty() && body->block().range().contains(name->token)) add_accesses(*name, symbol);
    return std::move(found_);
  }

 private:
  void add_type(const Symbol& named) {
    const TypeRef type = struct_behind(*declarations_, named.type->lowered);
    if (!type) return;
    add_struct(*type);
    if (found_.empty() && type->holds_data) found_.loose_struct = type;
  }

  void add_value(const Body& body, SyntaxNode name, const Symbol& symbol) {
    // A name in text that does not parse is part of no expression.
    const std::optional<Place> place = name.is(SyntaxKind::error)
                                           ? Place{&symbol, symbol.type}
                                           : place_of(*declarations_, body, expression_ending_with(name));
    if (!place) return;
    if (place->root != nullptr) add_from_variable(*place->root, place->projections);
    if (found_.empty()) add_from_value(place->root_type->lowered, place->projections);
  }

  void add_accesses(const Reference& name, const Symbol* symbol) {
    const Token& token = declarations_->token(name.token);
    const bool is_local =
        symbol != nullptr && (symbol->is(SymbolKind::local) || symbol->is(SymbolKind::parameter));
    const Type* type = is_local ? without_arrays(symbol->type->lowered).get() : nullptr;
    const bool is_handle = type != nullptr && type->kind == TypeKind::resource;
    if (!is_handle && !(is_called(name.node) && is_access_function(token.text))) return;

    for (const EntryUse& use : facts_->uses) {
      if (!use.accesses) continue;
      for (const TracedAccess& traced : *use.accesses) {
        if (!traced.line.contains(*facts_->file, token.range.begin)) continue;
        const Resource* resource = traced.resource ? &facts_->resources[*traced.resource] : nullptr;
        const ResourceKind kind = resource != nullptr ? resource->kind : ResourceKind::unknown;
        const bool is_constant = kind == ResourceKind::uniform_buffer || kind == ResourceKind::push_constant ||
                                 kind == ResourceKind::parameter_block;
        if (resource == nullptr || (is_handle ? kind == type->resource.kind : !is_constant))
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
    const bool names_block = std::ranges::any_of(declarations_->variables, [&name](const Variable& each) {
      return each.is_block && without_arrays(each.field.type)->name_range == name;
    });
    for (const Resource& resource : facts_->resources) {
      const bool is_its_block =
          names_block && resource.layout && resource.layout->root->type->name_range == name;
      if (resource.name_range == name || resource.variable_range == name || is_its_block)
        add_resource(resource);
    }
    const bool names_resource = !found_.empty();
    for (const StructUse& use : uses_) {
      if (use.layout->type->name_range == name && !names_resource) found_.structs.push_back(use);
      for (const MemberLayout& member : use.layout->members) {
        if (member.field->name_range == name)
          add_member({.origin = use}, std::array{Projection{member.field->name}});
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

  void add_from_variable(const Symbol& root, Steps steps) {
    const SourceRange& declared = root.name_token().range;
    for (const Resource& resource : facts_->resources) {
      const StructUse whole{&resource, resource.layout ? resource.layout->root.get() : nullptr};
      const MemberLayout* member =
          resource.members_are_global && resource.layout ? whole.layout->find_member(root.name) : nullptr;
      if (member != nullptr && member->field->name_range == declared) {
        std::vector<Projection> from_buffer{{std::string{root.name}}};
        from_buffer.append_range(steps);
        add_member({.origin = whole}, from_buffer);
      } else if (declared && resource.variable_range == declared) {
        add_within(whole, std::string{root.name}, steps);
      }
    }
  }

  /// `whole` is a resource that the variable `name` is, or holds.
  void add_within(const StructUse& whole, std::string name, Steps rest) {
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
