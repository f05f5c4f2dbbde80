// Which of a shader's structs have a twin in the host program, by the user's word.
#pragma once

#include <functional>

#include "core/model/facts.hpp"
#include "core/project/settings.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Which of the structs inside one to go on to.
enum class Inner : std::uint8_t { all, unsized };

/// Gives `visit` each struct that a buffer holds, from the outside in, as a pair that lacks its host's side.
/// The resource is null for a struct inside another.
void visit_buffer_structs(const ShaderFacts& facts,
                          const std::function<Inner(const HostPair&, const Resource*)>& visit);

/// Fills `facts.host_pairs` from comments, and else from the settings. `source` is how any host file is
/// read.
void add_host_pairs(const HostSettings& settings, const HostSource& source, const Declarations& declarations,
                    ShaderFacts& facts);

}  // namespace core
