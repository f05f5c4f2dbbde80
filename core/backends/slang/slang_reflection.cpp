#include "core/backends/slang/slang_reflection.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <set>

#include "core/backends/slang/slang_ref.hpp"
#include "core/base/limits.hpp"

namespace core {
namespace {

using Category = slang::ParameterCategory;
using Kind = slang::TypeReflection::Kind;
using TypeLayoutOf = slang::TypeLayoutReflection;
using VariableLayout = slang::VariableLayoutReflection;

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

std::optional<Scalar> scalar_of(slang::TypeReflection::ScalarType type) {
  using enum slang::TypeReflection::ScalarType;
  switch (type) {
    case Bool: return Scalar::boolean;
    case Int8: return Scalar::int8;
    case UInt8: return Scalar::uint8;
    case Int16: return Scalar::int16;
    case UInt16: return Scalar::uint16;
    case Float16: return Scalar::float16;
    case Int32: return Scalar::int32;
    case UInt32: return Scalar::uint32;
    case Float32: return Scalar::float32;
    case Int64: return Scalar::int64;
    case UInt64: return Scalar::uint64;
    case Float64: return Scalar::float64;
    default: return std::nullopt;
  }
}

std::optional<std::uint64_t> known(std::size_t size) {
  return size == SLANG_UNKNOWN_SIZE || size == SLANG_UNBOUNDED_SIZE ? std::nullopt : std::optional{size};
}

std::optional<std::uint64_t> length_of(TypeLayoutOf& array) {
  const std::size_t count = array.getElementCount();
  return count == SLANG_UNBOUNDED_SIZE ? 0 : known(count);
}

std::string name_of(slang::TypeReflection* type) {
  SlangRef<ISlangBlob> name;
  if (type != nullptr) type->getFullName(name.out());
  std::string text{text_of(name)};
  // The reader writes namespaces as C++ does.
  for (std::size_t dot = text.find('.'); dot != std::string::npos; dot = text.find('.'))
    text.replace(dot, 1, "::");
  return text;
}

std::string name_of(TypeLayoutOf& layout) { return name_of(layout.getType()); }

/// `Std430DataLayout`, if that is the last argument of a buffer or a pointer. Reflection lays out the contents
/// without it.
std::string data_layout_of(std::string_view type_name) {
  if (!type_name.ends_with("DataLayout>") || type_name.ends_with("DefaultDataLayout>")) return {};
  type_name.remove_suffix(1);
  return std::string{type_name.substr(type_name.find_last_of(",< ") + 1)};
}

struct Pointee {
  TypeLayoutOf* layout = nullptr;
  std::string data_layout;
};

bool takes(TypeLayoutOf& layout, Category category) { return layout.getSize(category) != 0; }

std::string member_name(const std::string& reflected, unsigned index) {
  // A tuple's members have no names in reflection; these are the ones that Slang code uses.
  if (reflected.empty()) return fmt::format("_{}", index);
  // Reflection has only the unit that a run of bit-fields shares.
  if (reflected.starts_with("$bit_field"))
    return fmt::format("(bit-fields {})", reflected.substr(reflected.rfind('_') + 1));
  return reflected;
}

/// Whether reflection gives the type another size than it has in the code that Slang emits.
bool is_misreported(TypeLayoutOf& layout, std::string_view declared_name) {
  if (layout.getKind() == Kind::Vector || layout.getKind() == Kind::Matrix) {
    const auto [least, most] = std::minmax({layout.getRowCount(), layout.getColumnCount()});
    return least < 1 || most > 4;
  }
  return layout.getKind() == Kind::Interface || declared_name.starts_with("Optional<Optional<") ||
         name_of(layout).starts_with("DifferentialPair<");
}

/// The bytes of a buffer's contents.
class ContentsReader {
 public:
  /// The structs that pointers lead to are appended to `pointees`.
  explicit ContentsReader(std::vector<Pointee>& pointees) : pointees_(&pointees) {}

  /// A layout may be of a stand-in for the `declared` type, as a tuple is for an `Optional`.
  CompiledType read(TypeLayoutOf& layout, slang::TypeReflection* declared = nullptr, std::size_t depth = 0) {
    if (const std::string declared_name = name_of(declared); is_misreported(layout, declared_name)) {
      ++misreported_;
      return {.type_name = declared_name.empty() ? name_of(layout) : declared_name};
    }
    CompiledType type = read_parts(layout, depth);
    if (misreported_ > 0) type.size = type.stride = std::nullopt;
    return type;
  }

 private:
  CompiledType read_parts(TypeLayoutOf& layout, std::size_t depth) {
    CompiledType type{.type_name = name_of(layout), .size = known(layout.getSize())};
    if (depth > limits::nesting || ++members_ > limits::members) return type;
    switch (layout.getKind()) {
      case Kind::Scalar: return numeric(std::move(type), TypeKind::scalar, layout);
      case Kind::Vector: return numeric(std::move(type), TypeKind::vector, layout);
      case Kind::Matrix: return numeric(std::move(type), TypeKind::matrix, layout);
      case Kind::Pointer:
        type.kind = TypeKind::pointer;
        if (TypeLayoutOf* pointee = layout.getElementTypeLayout();
            pointee != nullptr && pointee->getKind() == Kind::Struct) {
          pointees_->push_back({pointee, data_layout_of(type.type_name)});
        }
        break;
      case Kind::Array:
        type.kind = TypeKind::array;
        type.length = length_of(layout);
        type.stride = known(layout.getElementStride(SLANG_PARAMETER_CATEGORY_UNIFORM));
        type.children.push_back(read(*layout.getElementTypeLayout(), nullptr, depth + 1));
        break;
      case Kind::Struct:
        type.kind = TypeKind::structure;
        add_fields(type, layout, 0, depth);
        break;
      default: break;
    }
    return type;
  }

  static CompiledType numeric(CompiledType type, TypeKind kind, TypeLayoutOf& layout) {
    const std::optional<Scalar> scalar = scalar_of(layout.getScalarType());
    if (!scalar) return type;
    type.kind = kind;
    type.scalar = *scalar;
    if (kind == TypeKind::vector) type.rows = layout.getColumnCount();
    if (kind == TypeKind::matrix) {
      type.rows = layout.getRowCount();
      type.columns = layout.getColumnCount();
      type.row_major = layout.getMatrixLayoutMode() == SLANG_MATRIX_LAYOUT_ROW_MAJOR;
    }
    type.type_name = hlsl_name_of(kind, type.scalar, type.rows, type.columns);
    return type;
  }

  void add_fields(CompiledType& type, TypeLayoutOf& layout, Bytes base, std::size_t depth) {
    for (unsigned index = 0; index < layout.getFieldCount(); ++index) {
      VariableLayout& field = *layout.getFieldByIndex(index);
      if (field.getTypeLayout() == nullptr) continue;
      const std::string name = text_or_empty(field.getName());
      if (name == "$base") {
        add_fields(type, *field.getTypeLayout(), base + field.getOffset(), depth);
        continue;
      }
      const std::size_t misreported_before = misreported_;
      slang::TypeReflection* declared = field.getVariable() != nullptr ? field.getType() : nullptr;
      CompiledType member = read(*field.getTypeLayout(), declared, depth + 1);
      if (!takes(*field.getTypeLayout(), Category::Uniform) && misreported_ == misreported_before) continue;
      member.member_name = member_name(name, index);
      if (misreported_ == 0)
        member.offset = known(field.getOffset()).transform([base](Bytes offset) { return base + offset; });
      type.children.push_back(std::move(member));
    }
  }

  std::vector<Pointee>* pointees_;
  std::size_t members_ = 0;
  /// From the first such type on, no number of reflection's can be trusted.
  std::size_t misreported_ = 0;
};

ResourceKind kind_of_resource(TypeLayoutOf& layout) {
  if (layout.getKind() == Kind::SamplerState) return ResourceKind::sampler;
  if (layout.getKind() != Kind::Resource) return ResourceKind::unknown;
  const SlangResourceShape shape = layout.getResourceShape();
  const bool writes = layout.getResourceAccess() != SLANG_RESOURCE_ACCESS_READ;
  switch (shape & SLANG_RESOURCE_BASE_SHAPE_MASK) {
    case SLANG_STRUCTURED_BUFFER: return ResourceKind::structured_buffer;
    case SLANG_BYTE_ADDRESS_BUFFER: return ResourceKind::byte_address_buffer;
    case SLANG_ACCELERATION_STRUCTURE: return ResourceKind::acceleration_structure;
    case SLANG_TEXTURE_SUBPASS: return ResourceKind::input_attachment;
    case SLANG_TEXTURE_BUFFER: return writes ? ResourceKind::storage_texel_buffer : ResourceKind::texel_buffer;
    default: break;
  }
  if ((shape & SLANG_TEXTURE_COMBINED_FLAG) != 0) return ResourceKind::combined_sampler;
  return writes ? ResourceKind::storage_image : ResourceKind::texture;
}

constexpr std::array<std::pair<Category, SlotClass>, 5> slot_categories{{
    {Category::DescriptorTableSlot, SlotClass::descriptor},
    {Category::ConstantBuffer, SlotClass::b},
    {Category::ShaderResource, SlotClass::t},
    {Category::UnorderedAccess, SlotClass::u},
    {Category::SamplerState, SlotClass::s},
}};

/// Slang gives each variable's slots relative to its parent's, so they are summed on the way down.
struct LayoutChain {
  std::string name;
  std::optional<std::uint64_t> count = 1;
  std::array<std::size_t, slot_categories.size()> indices{};
  std::array<std::size_t, slot_categories.size()> spaces{};
  std::size_t next_block_space = 0;

  [[nodiscard]] LayoutChain into(VariableLayout& variable) const {
    LayoutChain inner = *this;
    for (std::size_t at = 0; at < slot_categories.size(); ++at) {
      inner.indices.at(at) += variable.getOffset(slot_categories.at(at).first);
      inner.spaces.at(at) += variable.getBindingSpace(slot_categories.at(at).first);
    }
    inner.next_block_space += variable.getOffset(Category::SubElementRegisterSpace);
    return inner;
  }
};

class ResourceWalk {
 public:
  ResourceWalk(Target target, std::string entry_point)
      : target_(target), entry_point_(std::move(entry_point)) {}

  std::vector<CompiledResource> from(VariableLayout* scope) {
    if (scope != nullptr && scope->getTypeLayout() != nullptr)
      visit(*scope->getTypeLayout(), LayoutChain{}.into(*scope));
    std::set<std::pair<std::string, std::string>> seen;
    while (target_ == Target::vulkan && !pointees_.empty()) {
      const Pointee pointee = std::move(pointees_.back());
      pointees_.pop_back();
      const std::string name = name_of(*pointee.layout);
      if (!seen.emplace(name, pointee.data_layout).second) continue;
      add({.name = name,
           .type_name = name,
           .kind = ResourceKind::buffer_reference,
           .contents = ContentsReader{pointees_}.read(*pointee.layout),
           .data_layout = pointee.data_layout},
          {});
    }
    return std::move(found_);
  }

 private:
  void visit(TypeLayoutOf& layout, LayoutChain path) {
    if (found_.size() > limits::members) return;
    switch (layout.getKind()) {
      case Kind::Struct:
        for (unsigned index = 0; index < layout.getFieldCount(); ++index)
          visit_field(*layout.getFieldByIndex(index), path);
        break;
      case Kind::Array: {
        const std::optional<std::uint64_t> length = length_of(layout);
        path.count = path.count && length ? std::optional{*path.count * *length} : std::nullopt;
        visit(*layout.getElementTypeLayout(), std::move(path));
        break;
      }
      case Kind::ConstantBuffer:
      case Kind::TextureBuffer:
      case Kind::ShaderStorageBuffer:
      case Kind::ParameterBlock: visit_container(layout, std::move(path)); break;
      case Kind::Resource:
      case Kind::SamplerState:
      case Kind::DynamicResource: visit_resource(layout, path); break;
      default: break;
    }
  }

  void visit_field(VariableLayout& field, const LayoutChain& owner) {
    TypeLayoutOf* layout = field.getTypeLayout();
    if (layout == nullptr || layout->getParameterCategory() == Category::Uniform) return;
    LayoutChain path = owner.into(field);
    const std::string name = text_or_empty(field.getName());
    if (name != "$base") path.name += (path.name.empty() ? "" : ".") + name;
    visit(*layout, std::move(path));
  }

  void visit_container(TypeLayoutOf& layout, LayoutChain path) {
    VariableLayout& container = *layout.getContainerVarLayout();
    VariableLayout& element = *layout.getElementVarLayout();
    // A parameter block that has a space of its own counts from the start of that space.
    if (layout.getKind() == Kind::ParameterBlock &&
        takes(*container.getTypeLayout(), Category::SubElementRegisterSpace)) {
      path.indices.fill(0);
      path.spaces.fill(path.next_block_space);
    }

    CompiledResource buffer{.name = path.name, .type_name = name_of(layout), .kind = kind_of_container(layout)};
    const bool is_global_scope = buffer.name.empty() && entry_point_.empty();
    if (buffer.name.empty())
      buffer.type_name = buffer.name = entry_point_.empty() ? global_buffer_name : entry_point_;
    if (takes(*element.getTypeLayout(), Category::Uniform))
      buffer.contents = ContentsReader{pointees_}.read(*element.getTypeLayout());
    const bool bound = add_for_each_slot(buffer, *container.getTypeLayout(), path.into(container));
    if (!bound && (buffer.contents || !path.name.empty())) {
      // A parameter block with no plain data has a space, but no slot in it.
      if (!buffer.contents) buffer.slot.note = "it has no plain data, so it needs no buffer";
      if (buffer.kind == ResourceKind::parameter_block) {
        buffer.slot.slot_class = target_ == Target::vulkan ? SlotClass::descriptor : SlotClass::b;
        buffer.slot.space = path.spaces.front();
      }
      add(std::move(buffer), path);
    }

    // The members of a `cbuffer` are named without it.
    if (name_of(*element.getTypeLayout()).contains("SLANG_ParameterGroup_")) path.name.clear();
    // Global resources already have their final slots, whichever one the loose uniforms' buffer took.
    visit(*element.getTypeLayout(), is_global_scope ? LayoutChain{} : path.into(element));
  }

  static ResourceKind kind_of_container(TypeLayoutOf& layout) {
    TypeLayoutOf& container = *layout.getContainerVarLayout()->getTypeLayout();
    if (takes(container, Category::PushConstantBuffer)) return ResourceKind::push_constant;
    if (takes(container, Category::ShaderRecord)) return ResourceKind::shader_record;
    switch (layout.getKind()) {
      case Kind::ParameterBlock: return ResourceKind::parameter_block;
      case Kind::TextureBuffer: return ResourceKind::texture_buffer;
      case Kind::ShaderStorageBuffer: return ResourceKind::storage_buffer;
      default: return ResourceKind::uniform_buffer;
    }
  }

  void visit_resource(TypeLayoutOf& layout, const LayoutChain& path) {
    CompiledResource resource{
        .name = path.name, .type_name = name_of(layout), .kind = kind_of_resource(layout)};
    if (resource.kind == ResourceKind::structured_buffer && layout.getElementTypeLayout() != nullptr) {
      resource.contents =
          ContentsReader{pointees_}.read(*layout.getElementTypeLayout(), layout.getResourceResultType());
    }
    if (!add_for_each_slot(resource, layout, path)) add(resource, path);
    if (VariableLayout* counter = target_ == Target::vulkan ? layout.getExplicitCounter() : nullptr) {
      add_for_each_slot(
          {.name = path.name + ".counter", .type_name = resource.type_name, .kind = ResourceKind::counter},
          layout, path.into(*counter));
    }
  }

  /// A combined sampler takes both a t and an s register on D3D, and is listed for each.
  bool add_for_each_slot(const CompiledResource& resource, TypeLayoutOf& layout, const LayoutChain& path) {
    const std::size_t before = found_.size();
    for (std::size_t at = 0;
         at < slot_categories.size() && (target_ == Target::vulkan || target_ == Target::d3d12); ++at) {
      const auto [category, slot_class] = slot_categories.at(at);
      if (!takes(layout, category)) continue;
      CompiledResource bound = resource;
      // On Vulkan, Slang names the class of a register that it has shifted.
      bound.slot = {.slot_class = target_ == Target::vulkan ? SlotClass::descriptor : slot_class,
                    .space = path.spaces.at(at),
                    .index = path.indices.at(at)};
      add(std::move(bound), path);
    }
    return found_.size() > before;
  }

  void add(CompiledResource resource, const LayoutChain& path) {
    if (resource.kind != ResourceKind::buffer_reference)
      resource.data_layout = data_layout_of(resource.type_name);
    resource.entry_point = entry_point_;
    resource.slot.count = path.count;
    found_.push_back(std::move(resource));
  }

  Target target_;
  std::string entry_point_;
  std::vector<CompiledResource> found_;
  std::vector<Pointee> pointees_;
};

}  // namespace

std::vector<CompiledResource> reflect_globals(slang::ProgramLayout& program, Target target) {
  return ResourceWalk{target, ""}.from(program.getGlobalParamsVarLayout());
}

std::vector<CompiledResource> reflect_entry_point(slang::ProgramLayout& program, Target target) {
  slang::EntryPointReflection& entry = *program.getEntryPointByIndex(0);
  return ResourceWalk{target, text_or_empty(entry.getName())}.from(entry.getVarLayout());
}

}  // namespace core
