// The calls of Vulkan and D3D12 that create layouts and pipelines.
#include <algorithm>
#include <cctype>

#include "core/base/text.hpp"
#include "core/host/bindings/interpreter.hpp"

namespace core::flow {
namespace {

constexpr std::int64_t max_pipelines_in_call = 64;

std::optional<PipelineKind> kind_created_by(std::string_view function) {
  if (function == "vkCreateGraphicsPipelines") return PipelineKind::vulkan_graphics;
  if (function == "vkCreateComputePipelines") return PipelineKind::vulkan_compute;
  if (function == "vkCreateRayTracingPipelinesKHR") return PipelineKind::vulkan_ray_tracing;
  return std::nullopt;
}

}  // namespace

void Interpreter::store(const Operand& out, Value value) {
  memory_.write(dereferenced(out.decayed()).place, std::move(value));
}

void Interpreter::create(Kind kind, const Operand& description, const Operand& out, const SourceRange& site) {
  Value handle = memory_.snapshot(description.decayed()).member("0");
  // Under an #if, the shader may well be built otherwise too.
  if (!handle.is(Kind::aggregate) || open_conditions_ > 0) handle = {};
  handle.kind = kind;
  handle.origin = site;
  store(out, std::move(handle));
}

bool Interpreter::call_vulkan(std::string_view name, Arguments arguments, const SourceRange& site) {
  if (name.size() < 3 || !name.starts_with("vk") || std::isupper(static_cast<unsigned char>(name[2])) == 0)
    return false;
  const std::size_t count = arguments.size();
  if (name == "vkCreateDescriptorSetLayout" && count == 4) {
    create(Kind::set_layout, arguments[1], arguments[3], site);
  } else if (name == "vkCreatePipelineLayout" && count == 4) {
    create(Kind::pipeline_layout, arguments[1], arguments[3], site);
  } else if (name == "vkCreateShaderModule" && count == 4) {
    const Value code = memory_.snapshot(arguments[1].decayed()).member("0").field("pCode", 4);
    store(arguments[3], code.is(Kind::text) ? code : Value{});
  } else if (const std::optional<PipelineKind> kind = kind_created_by(name); kind && count >= 6) {
    const Value all = memory_.snapshot(arguments[count - 3].decayed());
    const std::int64_t total =
        std::min(arguments[count - 4].value.integer().value_or(0), max_pipelines_in_call);
    for (std::int64_t at = 0; at < total; ++at)
      pipelines_.push_back({*kind, all.member(std::to_string(at)), site, open_conditions_ > 0});
  } else if (program_->callees(file(), {name}).empty()) {
    // Vulkan keeps no pointer, and writes only through those that it is given directly.
    for (const Operand& argument : arguments) {
      const Value pointer = argument.decayed();
      if (!pointer.is(Kind::pointer) || name.starts_with("vkCmd")) continue;
      const bool is_element = !pointer.place.path.empty() && index_in(pointer.place.path.back());
      const Place place = is_element ? pointer.place.parent() : pointer.place;
      memory_.write(place, shape_of(memory_.read(place)));
    }
  } else {
    return false;
  }
  return true;
}

bool Interpreter::call_d3d12(std::string_view name, Arguments arguments, const SourceRange& site) {
  const std::size_t count = arguments.size();
  if (is_one_of(name, {"D3D12SerializeRootSignature", "D3D12SerializeVersionedRootSignature",
                       "D3DX12SerializeVersionedRootSignature"}) &&
      count >= 3) {
    create(name.contains("Versioned") ? Kind::versioned_root_signature : Kind::root_signature,
           arguments.front(), arguments[count - 2], site);
    store(arguments.back(), {});
  } else if (name == "CreateRootSignature" && count >= 4 && arguments[1].value.is_root_signature()) {
    store(arguments.back(), open_conditions_ > 0 ? Value{} : arguments[1].value);
  } else if (is_one_of(name,
                       {"CreateGraphicsPipelineState", "CreateComputePipelineState", "CreatePipelineState"}) &&
             count >= 2 && arguments.front().value.is(Kind::pointer)) {
    Value description = memory_.snapshot(arguments.front().value).member("0");
    if (name == "CreatePipelineState")
      description = description.field("pPipelineStateSubobjectStream", 1).member("0");
    if (name == "CreateComputePipelineState") description.open("CS") = description.field("CS", 1);
    pipelines_.push_back({PipelineKind::d3d12, std::move(description), site, open_conditions_ > 0});
    store(arguments.back(), {});
  } else {
    return is_one_of(name, {"SetGraphicsRootSignature", "SetComputeRootSignature"});
  }
  return true;
}

}  // namespace core::flow
