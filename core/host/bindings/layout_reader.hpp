// From the structs that a handle was created with to the slots that it provides. All of them must be constants.
#pragma once

#include "core/host/bindings/loads.hpp"
#include "core/host/bindings/shared_values.hpp"

namespace core::flow {

/// The first `count` of `elements`, if that is a constant.
std::optional<std::vector<Value>> elements_of(const Value& elements, const Value& count);

Result<PipelineLayout> pipeline_layout_of(const Value& handle, SharedValues& shared);
Result<RootSignature> root_signature_of(const Value& handle);

}  // namespace core::flow
