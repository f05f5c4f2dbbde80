#include "core/project/cpp_flags.hpp"

#include <algorithm>
#include <array>

#include "core/base/enum_names.hpp"
#include "core/base/text.hpp"

namespace core {

namespace {

/// A flag whose value is joined to it or is the next word.
struct ValueFlag {
  std::string_view written;
  std::string_view passed;
  bool is_path = false;
};

constexpr auto value_flags = std::to_array<ValueFlag>({
    {"-I", "-I", true},
    {"-isystem", "-isystem", true},
    {"-iquote", "-iquote", true},
    {"-idirafter", "-idirafter", true},
    {"-include", "-include", true},
    {"-imacros", "-imacros", true},
    {"-isysroot", "-isysroot", true},
    {"--sysroot", "--sysroot", true},
    {"-D", "-D"},
    {"-U", "-U"},
    {"--target", "-target"},
    {"-target", "-target"},
    {"/I", "-I", true},
    {"/external:I", "-isystem", true},
    {"-external:I", "-isystem", true},
    {"/imsvc", "-isystem", true},
    {"-imsvc", "-isystem", true},
    {"/FI", "-include", true},
    {"-FI", "-include", true},
    {"/D", "-D"},
    {"/U", "-U"},
});

/// Empty for any other flag.
std::string plain_flag(const std::string& word) {
  static constexpr auto prefixes = names("-std=", "-stdlib=", "-march=", "-msse", "-mssse", "-mavx", "-mfma",
                                         "-mf16c", "-fpack-struct", "-fms-compatibility");
  if (word.starts_with("/Zp") || word.starts_with("-Zp"))
    return "-fpack-struct=" + (word.size() > 3 ? word.substr(3) : "1");
  // These define macros too.
  const std::string_view name =
      word.starts_with('/') || word.starts_with('-') ? std::string_view{word}.substr(1) : "";
  if (is_one_of(name, {"MDd", "MTd"})) return "-D_DEBUG";
  if (is_one_of(name, {"arch:AVX", "arch:AVX2"})) return "-m" + lowercase(name.substr(5));
  if (name == "arch:AVX512") return "-march=skylake-avx512";
  if (word.starts_with("/std:c++") || word.starts_with("-std:c++"))
    return word.ends_with("latest") ? "-std=c++2b" : "-std=" + word.substr(5);
  const bool is_kept =
      std::ranges::any_of(prefixes, [&word](std::string_view prefix) { return word.starts_with(prefix); }) ||
      is_one_of(word, {"-m32", "-m64", "-malign-double", "-mms-bitfields", "-mno-ms-bitfields",
                       "-fms-extensions", "-fshort-enums", "-fshort-wchar", "-fdelayed-template-parsing"});
  return is_kept ? word : "";
}

}  // namespace

CppFlags layout_flags(std::span<const std::string> words, const Path& folder) {
  CppFlags flags;
  std::vector<std::string> bare{std::from_range, words};
  // CMake passes its precompiled header as `-Xclang -include -Xclang FILE`.
  std::erase(bare, "-Xclang");
  for (std::size_t at = 0; at < bare.size(); ++at) {
    const std::string& word = bare[at];
    const auto flag = std::ranges::find_if(
        value_flags, [&word](const ValueFlag& each) { return word.starts_with(each.written); });
    if (is_one_of(word, {"-o", "-c", "-MF", "-MT", "-MQ", "-include-pch"})) {
      flags.dropped.push_back(word);
      if (at + 1 < bare.size() && !bare[at + 1].starts_with('-')) ++at;
    } else if (const std::string plain = plain_flag(word); !plain.empty()) {
      flags.kept.push_back(plain);
    } else if (flag == value_flags.end() || (word == flag->written && at + 1 == bare.size())) {
      flags.dropped.push_back(word);
    } else {
      std::string value = word == flag->written ? bare[++at] : word.substr(flag->written.size());
      if (value.starts_with('=')) value.erase(0, 1);
      // A forced include may be meant for the include paths.
      const bool is_searched = flag->passed == "-include" && !folder.find_entry(value);
      if (flag->is_path && !is_searched) value = folder.resolve(value).text();
      if (value.starts_with('@')) continue;
      flags.kept.emplace_back(flag->passed);
      flags.kept.push_back(std::move(value));
    }
  }
  return flags;
}

}  // namespace core
