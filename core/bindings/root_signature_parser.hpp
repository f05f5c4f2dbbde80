#pragma once

#include <expected>
#include <span>

#include "core/bindings/root_signature_text.hpp"
#include "core/model/finding.hpp"
#include "core/model/root_signature.hpp"

namespace core {

/// Reads HLSL's language for root signatures. The error is the first thing in it that DXC rejects.
std::expected<RootSignature, Problem> parse_root_signature(std::span<const RootWord> words);

Problem root_signature_error(const SourceRange& range, std::string_view why);

}  // namespace core
