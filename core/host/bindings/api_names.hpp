// What the interpreter knows of Vulkan's, D3D12's and C++'s own names, so that it needs none of their headers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/host/bindings/interpreter.hpp"

namespace core::flow {

/// Only those that a layout is described with.
std::optional<std::int64_t> api_constant(std::string_view name);
/// Whether it is spelled as an API's constants are.
bool is_api_name(std::string_view name);
/// `T` of `std::vector<T>` or `std::array<T, N>`. Any other type is its own.
std::string_view element_type(std::string_view type);
/// An API's struct, or a container of them. Braces give their other members the value 0.
bool is_api_type(std::string_view type);
bool is_scalar_type(std::string_view type);
/// d3dx12's wrappers of a pipeline's description, or of one part of it.
bool is_pipeline_stream(std::string_view type);
std::optional<std::int64_t> size_of_type(std::string_view type);

/// Empty where the result would depend on the operands' types.
std::optional<std::int64_t> arithmetic(std::string_view sign, std::optional<std::int64_t> left,
                                       std::optional<std::int64_t> right);

/// The struct of D3D12 that a method of d3dx12's `type` fills, or its constructor if `method` is empty.
std::optional<Value> d3dx12_struct(std::string_view type, std::string_view method, Arguments arguments);

}  // namespace core::flow
