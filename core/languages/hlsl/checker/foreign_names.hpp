#pragma once

#include <string_view>

namespace core::hlsl {

/// What HLSL has for a name of GLSL's or of Direct3D 9's, as the end of a sentence. Else empty.
std::string_view advice_for(std::string_view name);

/// `tex2D` and its kin, which FXC has and DXC does not.
bool is_from_direct3d_9(std::string_view name);

/// DXC declares it, though our built-ins do not.
bool is_known_to_dxc(std::string_view name);

}  // namespace core::hlsl
