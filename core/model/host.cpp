#include "core/model/host.hpp"

#include "core/base/text.hpp"

namespace core {

std::optional<HostLanguage> host_language_of(const Path& path) {
  const std::string extension = path.extension();
  if (extension == "rs") return HostLanguage::rust;
  if (extension == "cs") return HostLanguage::csharp;
  if (is_one_of(extension, {"cpp", "cc", "cxx", "c++", "c", "h", "hpp", "hh", "hxx", "inl", "ixx", "cppm"}))
    return HostLanguage::cpp;
  return std::nullopt;
}

std::string_view title_of(HostLanguage language) {
  return names("C++", "Rust", "C#").at(std::to_underlying(language));
}

std::string_view host_language_title(const Path& path) {
  return title_of(host_language_of(path).value_or(HostLanguage::cpp));
}

}  // namespace core
