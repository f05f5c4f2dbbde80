#pragma once

#include <slang.h>

#include <map>
#include <string>

#include "core/project/include_lookup.hpp"

namespace core {

/// Lets Slang find and read files through our lookup, unsaved ones included. It must outlive its session.
class SlangFiles final : public ISlangFileSystemExt {
 public:
  /// An `#include` of this gives the file being compiled, whatever characters its own name has.
  static constexpr std::string_view main_alias = "shadelens:main";

  SlangFiles(const IncludeLookup& lookup, std::string main_path)
      : lookup_(&lookup), main_path_(std::move(main_path)) {}

  /// What Slang is given for `file`, which its lines and columns refer to.
  const std::string& text_of(const SourceFile& file);
  /// Slang counts columns in characters. 0 when it has not been given that file.
  [[nodiscard]] std::uint32_t byte_column(const std::string& path, std::uint32_t line,
                                          std::uint32_t column) const;

  SlangResult queryInterface(const SlangUUID& uuid, void** out) noexcept override;
  std::uint32_t addRef() noexcept override { return 1; }
  std::uint32_t release() noexcept override { return 1; }
  void* castAs(const SlangUUID& uuid) noexcept override;

  SlangResult loadFile(const char* path, ISlangBlob** out) noexcept override;
  SlangResult getFileUniqueIdentity(const char* path, ISlangBlob** out) noexcept override;
  SlangResult calcCombinedPath(SlangPathType from_type, const char* from, const char* name,
                               ISlangBlob** out) noexcept override;
  SlangResult getPathType(const char* path, SlangPathType* out) noexcept override;
  SlangResult getPath(PathKind kind, const char* path, ISlangBlob** out) noexcept override;
  void clearCache() noexcept override {}
  SlangResult enumeratePathContents(const char* /*path*/, FileSystemContentsCallBack /*callback*/,
                                    void* /*data*/) noexcept override {
    return SLANG_E_NOT_IMPLEMENTED;
  }
  OSPathKind getOSPathKind() noexcept override { return OSPathKind::None; }

 private:
  const IncludeLookup* lookup_;
  std::string main_path_;
  std::map<std::string, SourceFile> given_;
};

}  // namespace core
