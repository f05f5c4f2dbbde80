// Questions about the types of a module. All of them end on any module that parses.
#pragma once

#include "core/backends/spirv/module_index.hpp"
#include "core/model/type.hpp"

namespace core::spirv {

/// The operands of OpTypeImage.
struct ImageType {
  Scalar scalar = Scalar::float32;
  spv::Dim dim = spv::Dim::Dim2D;
  bool is_depth = false;
  bool is_arrayed = false;
  bool is_multisampled = false;
  bool is_storage = false;  // used without a sampler
  spv::ImageFormat format = spv::ImageFormat::Unknown;
};

/// Of an image or a sampled image.
std::optional<ImageType> image_of(const ModuleIndex& module, const Instruction& type);

Scalar scalar_of(const Instruction& type);

/// 0 when it is unsized. A specialization constant has its default value.
std::optional<std::uint64_t> length_of(const ModuleIndex& module, const Instruction& array);

/// What is left of a type without its arrays.
Instruction innermost_element(const ModuleIndex& module, Id type);

/// Whether loading it gives a handle to a resource, and reads nothing of the resource itself.
bool is_handle(const Instruction& type);

/// A handle's type as GLSL spells it, else the OpName, else `%12` for a struct.
std::string name_of_type(const ModuleIndex& module, Id id);

/// Fails if a type contains itself other than through a pointer.
Result<void> check_types_end(const ModuleIndex& module);

/// Fails if a type is deeper or has more members than `limits` allow.
Result<void> check_type_sizes(const ModuleIndex& module);

}  // namespace core::spirv
