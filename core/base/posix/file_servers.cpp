#include "core/base/file_servers.hpp"

namespace core {

void file_servers::allow(std::string_view /*written*/) {}

std::string file_servers::allowed() { return {}; }

std::optional<std::string> file_servers::refusal_of(const Path& /*path*/) { return std::nullopt; }

}  // namespace core
