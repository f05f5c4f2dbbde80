// The C# of an export. Private to core/host.
#pragma once

#include "core/host/export_plan.hpp"

namespace core {

bool is_reserved_in_csharp(std::string_view word);

/// All but the heading.
std::string csharp_declarations(const ExportPlan& plan, const std::string& scope);

}  // namespace core
