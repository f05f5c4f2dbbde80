#pragma once

#include <slang.h>

#include <map>
#include <string>
#include <vector>

#include "core/backends/common/include_replay.hpp"
#include "core/source/include_lookup.hpp"

namespace core {

/// Lets Slang find and read files through our lookup, unsaved ones included. It must outlive its session.
class SlangFiles final : public ISlangFileSystemExt {
 public:
  SlangFiles(IncludeLookup lookup, const std::vector<FoundInclude>& includes)
      : lookup_(std::move(lookup)), includes_(includes) {}

  /// A line that includes the file, whatever characters its own name has.
  std::string include_of(const Path& path);
  /// A path under which Slang reads the file anew.
  Path new_version_of(const Path& path);
  /// From now on these are not found.
  void hide(std::vector<Path> paths) { hidden_ = std::move(paths); }
  [[nodiscard]] std::vector<Path> paths() const;
  /// Slang does not ask where an absolute include such as `/Engine/a.h` is, and goes on calling it that.
  [[nodiscard]] Path real_path(const Path& path) const;

  /// What Slang is given for `file`, which its lines and columns refer to.
  const std::string& text_of(const SourceFile& file);
  /// Slang counts columns in characters. 0 when it has not been given that file.
  [[nodiscard]] std::uint32_t byte_column(const Path& path, std::uint32_t line, std::uint32_t column) const;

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
  IncludeLookup lookup_;
  IncludeReplay includes_;
  std::vector<Path> hidden_;
  std::map<Path, Path> versions_;  // real paths, by the ones made up for them
  std::map<std::string, Path> aliases_;
  std::map<Path, SourceFile> given_;
};

}  // namespace core
