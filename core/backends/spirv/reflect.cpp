#include "core/backends/spirv/reflect.hpp"

#include "core/backends/spirv/binary.hpp"
#include "core/backends/spirv/resource_variables.hpp"
#include "core/backends/spirv/types.hpp"
#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

using spv::Decoration;
using spv::Op;

/// For all of a module's resources together, since any number of them can share one huge type.
constexpr std::size_t most_members = 4 * limits::members;

class Reflector {
 public:
  explicit Reflector(const ModuleIndex& module) : module_(&module) {}

  Result<std::vector<CompiledResource>> run() {
    const ResourceVariables variables = resource_variables(*module_);
    for (const Instruction& global : module_->globals()) {
      if (const auto found = variables.find(global.id); found != variables.end())
        add_variable(global.id, found->second);
      if (is_physical_pointer(global)) add_pointee(global.operands[1]);
      if (all_members_ > most_members) return fail("its buffers have more than {} members", most_members);
    }
    return std::move(found_);
  }

 private:
  /// `member` carries the decorations of any matrix inside.
  CompiledType type_of(Id id, Decorated member, std::size_t depth) {
    const Instruction type = module_->definition(id);
    CompiledType result{.type_name = name_of_type(*module_, id)};
    ++all_members_;
    if (depth > limits::nesting || ++members_ > limits::members) return result;
    switch (type.opcode) {
      case Op::OpTypeBool:
      case Op::OpTypeInt:
      case Op::OpTypeFloat: result = {.kind = TypeKind::scalar, .scalar = scalar_of(type)}; break;
      case Op::OpTypeVector:
        result = type_of(type.operands[0], member, depth + 1);
        result.kind = TypeKind::vector;
        result.rows = type.operands[1];
        break;
      case Op::OpTypeMatrix:
        result = type_of(type.operands[0], member, depth + 1);
        result.kind = TypeKind::matrix;
        result.columns = type.operands[1];
        result.stride = module_->decoration(member, Decoration::MatrixStride);
        result.row_major = module_->decoration(member, Decoration::RowMajor).has_value();
        break;
      case Op::OpTypeArray:
      case Op::OpTypeRuntimeArray:
        return {.kind = TypeKind::array,
                .length = length_of(*module_, type),
                .stride = module_->decoration({id}, Decoration::ArrayStride),
                .children = {type_of(type.operands[0], member, depth + 1)}};
      case Op::OpTypeStruct:
        result.kind = TypeKind::structure;
        for (std::uint32_t index = 0; index < type.operands.size() && all_members_ <= most_members; ++index) {
          CompiledType child = type_of(type.operands[index], {id, index}, depth + 1);
          child.member_name = module_->name({id, index});
          if (child.member_name.empty()) child.member_name = fmt::format("_m{}", index);
          child.offset = module_->decoration({id, index}, Decoration::Offset);
          result.children.push_back(std::move(child));
        }
        return result;
      case Op::OpTypePointer:
        return {.type_name = name_of_type(*module_, type.operands[1]), .kind = TypeKind::pointer};
      case Op::OpTypeUntypedPointerKHR: return {.kind = TypeKind::pointer};
      default: return result;
    }
    result.type_name = hlsl_name_of(result.kind, result.scalar, result.rows, result.columns);
    return result;
  }

  CompiledType contents_of(Id block) {
    members_ = 0;
    return type_of(block, {block}, 0);
  }

  void add_variable(Id id, const ResourceVariable& variable) {
    CompiledResource resource{.name = variable.name,
                              .type_name = name_of_type(*module_, variable.element.id),
                              .kind = variable.kind,
                              .slot = {.space = module_->decoration({id}, Decoration::DescriptorSet),
                                       .index = module_->decoration({id}, Decoration::Binding),
                                       .count = variable.count},
                              .used = module_->is_used_by_a_function(id)};
    if (variable.element.opcode == Op::OpTypeStruct) resource.contents = contents_of(variable.element.id);
    if (resource.type_name.empty()) resource.type_name = contents_of(variable.element.id).type_name;
    found_.push_back(std::move(resource));
  }

  void add_pointee(Id type) {
    if (!module_->decoration({type}, Decoration::Block) || !pointees_.insert(type).second) return;
    const std::string name = name_of_type(*module_, type);
    found_.push_back({.name = name,
                      .type_name = name,
                      .kind = ResourceKind::buffer_reference,
                      .contents = contents_of(type)});
  }

  const ModuleIndex* module_;
  std::vector<CompiledResource> found_;
  std::set<Id> pointees_;
  std::size_t members_ = 0;  // of the present resource
  std::size_t all_members_ = 0;
};

}  // namespace

Result<std::vector<CompiledResource>> reflect(std::span<const std::uint32_t> module) {
  const std::vector<std::uint32_t> words = in_native_order(module);
  return ModuleIndex::parse(words).and_then([](const ModuleIndex& index) {
    return check_types_end(index).and_then([&] { return Reflector{index}.run(); });
  });
}

}  // namespace core::spirv
