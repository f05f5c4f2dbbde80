#include "core/workspace/hlsl_verdict.hpp"
namespace core {
std::optional<Problem> beyond_slang(const Declarations&) { return std::nullopt; }
std::vector<Problem> as_dxc_would_see(const std::vector<CompilerMessage>&, std::vector<Problem> problems, const Declarations&) { return problems; }
}
