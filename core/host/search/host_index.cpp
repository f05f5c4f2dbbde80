#include "core/host/search/twin_finder.hpp"
namespace core {
HostIndex::HostIndex(Path root, const Overlays&, const HostIndex*) : root_(std::move(root)) {}
bool HostIndex::is_current(const Overlays&) const { return true; }
std::vector<Path> HostIndex::inputs() const { return {}; }
std::vector<const HostFile*> HostIndex::files() const { return {}; }
const HostFile* HostIndex::file_at(const Path&) const { return nullptr; }
std::vector<const HostFile*> HostIndex::included_by(const HostFile&) const { return {}; }
std::vector<ShaderMention> HostIndex::mentions_of(const Path&) const { return {}; }
void find_twins(ShaderFacts&, const HostIndex&) {}
}  // namespace core
