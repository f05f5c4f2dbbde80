#include "server/render/hints.hpp"

#include <fmt/format.h>
#include <map>

#include "core/base/text.hpp"
#include "core/layout/struct_uses.hpp"
#include "server/render/entry_text.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

using core::MemberLayout;
using core::Resource;
using core::SourceOffset;
using core::StructUse;

std::string member_text(const MemberLayout& member, const HintKinds& kinds) {
  const core::TypeLayout& layout = *member.layout;
  std::vector<std::string> parts;
  if (kinds.offsets) {
    parts.push_back(member.offset ? fmt::format("offset {}", *member.offset) : "offset unknown");
    if (member.first_bit) {
      parts.push_back(fmt::format("bit {}", *member.first_bit));
    } else if (member.offset && !layout.type->is_unsized_array()) {
      parts.push_back(size_text(layout, layout.size));
    }
    if (member.offset && layout.element && layout.stride)
      parts.push_back(fmt::format("stride {}", *layout.stride));
  }
  if (kinds.padding && member.padding_after > 0)
    parts.push_back(fmt::format("padding {}", *member.padding_after));
  return core::join(parts, ", ");
}

/// Gathers what each target and each buffer says about a place, and folds together what agrees.
class Collector {
 public:
  enum class Topic : std::uint8_t { member, size, slot };

  struct Statement {
    std::string text;
    std::string context;  // shown only when statements about one thing differ
    std::string tooltip;
  };

  explicit Collector(const core::SourceFile& file) : file_(&file) {}

  void add(const core::SourceRange& end, Topic topic, const std::string& name, Statement statement) {
    if (end.file != file_ || statement.text.empty()) return;
    // After a closing brace, the hint goes after its semicolon.
    const SourceOffset offset = end.end + (file_->text()[end.end] == ';' && !end.text().ends_with(';') ? 1 : 0);
    std::vector<Thing>& things = places_[{offset, topic}];
    auto thing = std::ranges::find(things, name, &Thing::name);
    if (thing == things.end()) thing = things.insert(thing, {name});
    if (!std::ranges::contains(thing->statements, statement.text, &Statement::text))
      thing->statements.push_back(std::move(statement));
  }

  [[nodiscard]] std::vector<Hint> hints() const {
    std::vector<Hint> hints;
    for (const auto& [place, things] : places_) {
      for (const Thing& thing : things) {
        std::vector<std::string> texts;
        for (const Statement& statement : thing.statements) {
          const bool needs_context = thing.statements.size() > 1 && !statement.context.empty();
          texts.push_back(needs_context ? fmt::format("{} ({})", statement.text, statement.context)
                                        : statement.text);
        }
        // A macro or a struct of resources puts several things in one place.
        const std::string prefix = things.size() > 1 ? thing.name + ": " : "";
        hints.push_back({place.first, prefix + core::join(texts, " | "), thing.statements.front().tooltip});
      }
    }
    return hints;
  }

 private:
  struct Thing {
    std::string name;
    std::vector<Statement> statements;
  };

  const core::SourceFile* file_;
  std::map<std::pair<SourceOffset, Topic>, std::vector<Thing>> places_;
};

void add_struct(Collector& collector, const StructUse& use, bool is_interface_block, const HintKinds& kinds) {
  const core::BufferLayout& buffer = use.buffer();
  const core::TypeLayout& layout = *use.layout;
  if (use.resource->has_provisional_layout) return;
  const bool is_laid_out = buffer.placed_by != core::PlacedBy::driver;
  for (const MemberLayout& member : layout.members) {
    if (!is_laid_out) break;
    collector.add(member.field->end, Collector::Topic::member, member.field->name,
                  {member_text(member, kinds), buffer.packing, member.offset ? "" : member.why_unknown});
  }
  if (!kinds.sizes) return;
  // An interface block goes on after its brace, with the name of its instance.
  collector.add(is_interface_block ? use.resource->end : layout.type->end, Collector::Topic::size,
                layout.type->name,
                {.text = fmt::format("{}, {}", size_text(layout, use.size()), buffer.packing),
                 .tooltip = use.size() || layout.unsized_tail() != nullptr ? "" : layout.why_unknown});
}

void add_resource(Collector& collector, const core::ShaderFacts& shader, const Resource& resource,
                  const HintKinds& kinds) {
  const std::optional<core::BufferLayout>& buffer = resource.layout;
  if (kinds.sizes && buffer && buffer->size && !resource.has_provisional_layout &&
      buffer->root->type->kind != core::TypeKind::structure) {
    collector.add(resource.end, Collector::Topic::size, resource.name,
                  {fmt::format("stride {}, {}", *buffer->size, buffer->packing)});
  }
  std::string slot = slot_text(resource);
  if (resource.name == core::global_buffer_name && !slot.empty())
    slot = fmt::format("{} {}", resource.name, slot);
  if (const std::string fill = root_constants_text(shader, resource); !fill.empty()) slot += ", " + fill;
  if (resource.image && !resource.image->format.empty()) {
    slot += fmt::format("{}{}{}", slot.empty() ? "" : ", ", resource.image->format,
                        resource.image->declared.empty() ? " (inferred)" : "");
  }
  if (kinds.bindings)
    collector.add(resource.end, Collector::Topic::slot, resource.name,
                  {.text = slot, .tooltip = resource.slot.note});
}

}  // namespace

std::vector<Hint> hints_for(std::span<const core::ShaderFacts> shaders, const HintKinds& kinds) {
  if (shaders.empty()) return {};
  Collector collector{*shaders.front().file};
  for (const core::ShaderFacts& shader : shaders) {
    for (const StructUse& use : struct_uses(shader))
      add_struct(collector, use, shader.language_traits().has_interface_blocks && use.is_root(), kinds);
    for (const Resource& resource : shader.resources) add_resource(collector, shader, resource, kinds);
  }
  return collector.hints();
}

}  // namespace server
