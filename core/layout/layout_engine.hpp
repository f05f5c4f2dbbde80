#pragma once

#include "core/model/layout.hpp"

namespace core {

/// A pure function of its arguments. What follows a member of unknown size is unknown too, with the reason.
LayoutRef lay_out(const TypeRef& type, const LayoutOptions& options);

/// Where `member` would start if the one before it ended at `end`.
std::optional<Bytes> offset_after(Bytes end, MemberLayout member, const LayoutOptions& options);

}  // namespace core
