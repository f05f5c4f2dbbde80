#include "server/platform/bundled_dxc.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/windows/win32.hpp"
#include "core/source/disk.hpp"
#include "server/platform/process.hpp"

// After windows.h, whose types they use.
#include <objbase.h>
#include <wrl/client.h>
// After those.
#include <dxcapi.h>

namespace server::platform {
namespace {

using Microsoft::WRL::ComPtr;

struct DxcLibrary {
  ComPtr<IDxcUtils> utils;
  ComPtr<IDxcCompiler3> compiler;
};

core::Result<DxcLibrary> load_dxc() {
  const core::Path path = bundled_dxc();
  HMODULE module = LoadLibraryExW(path.native().c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  void* symbol =
      module != nullptr ? reinterpret_cast<void*>(GetProcAddress(module, "DxcCreateInstance")) : nullptr;
  if (symbol == nullptr)
    return core::fail("{} cannot be loaded: {}. Install shadelens again", path,
                      core::win32::last_error().message());
  const auto create = reinterpret_cast<DxcCreateInstanceProc>(symbol);
  DxcLibrary library;
  if (FAILED(create(CLSID_DxcUtils, IID_PPV_ARGS(&library.utils))) ||
      FAILED(create(CLSID_DxcCompiler, IID_PPV_ARGS(&library.compiler))))
    return core::fail("{} is too old. Install shadelens again", path);
  return library;
}

/// It lives on the stack for one compile, so references are not counted.
class IncludeHandler final : public IDxcIncludeHandler {
 public:
  IncludeHandler(IDxcUtils& utils, const core::DxcIncluder& includer) : utils_(&utils), includer_(&includer) {}

  HRESULT STDMETHODCALLTYPE LoadSource(LPCWSTR name, IDxcBlob** source) noexcept override {
    *source = nullptr;
    const std::optional<std::string> text = (*includer_)(core::win32::narrow(name));
    if (!text) return HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND);
    IDxcBlobEncoding* blob = nullptr;
    const HRESULT status =
        utils_->CreateBlob(text->data(), static_cast<UINT32>(text->size()), DXC_CP_UTF8, &blob);
    *source = blob;
    return status;
  }

  HRESULT STDMETHODCALLTYPE QueryInterface(REFIID id, void** object) noexcept override {
    *object = id == __uuidof(IDxcIncludeHandler) || id == __uuidof(IUnknown) ? this : nullptr;
    return *object != nullptr ? S_OK : E_NOINTERFACE;
  }
  ULONG STDMETHODCALLTYPE AddRef() noexcept override { return 1; }
  ULONG STDMETHODCALLTYPE Release() noexcept override { return 1; }

 private:
  IDxcUtils* utils_;
  const core::DxcIncluder* includer_;
};

std::string text_output(IDxcResult& result, DXC_OUT_KIND kind) {
  ComPtr<IDxcBlobUtf8> text;
  result.GetOutput(kind, IID_PPV_ARGS(&text), nullptr);
  return text ? std::string{text->GetStringPointer(), text->GetStringLength()} : "";
}

std::string code_of(IDxcResult& result, IDxcCompiler3& compiler, const core::DxcFlags& arguments) {
  ComPtr<IDxcBlob> code;
  result.GetResult(&code);
  if (!code) return {};
  if (std::ranges::contains(arguments, "-spirv"))
    return {static_cast<const char*>(code->GetBufferPointer()), code->GetBufferSize()};
  // Only optimised code has a table of resources.
  if (std::ranges::contains(arguments, "-fcgl")) return {};
  const DxcBuffer container{
      .Ptr = code->GetBufferPointer(), .Size = code->GetBufferSize(), .Encoding = DXC_CP_ACP};
  ComPtr<IDxcResult> listing;
  if (FAILED(compiler.Disassemble(&container, IID_PPV_ARGS(&listing)))) return {};
  return text_output(*listing.Get(), DXC_OUT_DISASSEMBLY);
}

}  // namespace

core::Path bundled_dxc() {
  const core::Path path = this_executable().parent() / "dxcompiler.dll";
  return core::disk::is_file(path) ? path : core::Path{};
}

std::optional<std::string> bundled_dxc_version() {
  const std::filesystem::path path = bundled_dxc().native();
  std::vector<std::byte> block(GetFileVersionInfoSizeW(path.c_str(), nullptr));
  void* found = nullptr;
  UINT size = 0;
  if (GetFileVersionInfoW(path.c_str(), 0, static_cast<DWORD>(block.size()), block.data()) == 0 ||
      VerQueryValueW(block.data(), L"\\", &found, &size) == 0)
    return std::nullopt;
  const auto& file = *static_cast<const VS_FIXEDFILEINFO*>(found);
  return fmt::format("{}.{}.{}.{}", HIWORD(file.dwFileVersionMS), LOWORD(file.dwFileVersionMS),
                     HIWORD(file.dwFileVersionLS), LOWORD(file.dwFileVersionLS));
}

core::Result<core::DxcRun> run_bundled_dxc(const core::DxcFlags& arguments, const core::DxcIncluder& includer) {
  static const core::Result<DxcLibrary> library = load_dxc();
  if (!library) return std::unexpected(library.error());

  std::vector<std::wstring> wide;
  for (const std::string& argument : arguments) wide.push_back(core::win32::widen(argument));
  std::vector<const wchar_t*> words{std::from_range, wide | std::views::transform(&std::wstring::c_str)};
  const std::string text = includer(arguments.back()).value_or("");
  const DxcBuffer source{.Ptr = text.data(), .Size = text.size(), .Encoding = DXC_CP_UTF8};
  IncludeHandler includes{*library->utils.Get(), includer};
  ComPtr<IDxcResult> result;
  HRESULT status = library->compiler->Compile(&source, words.data(), static_cast<UINT32>(words.size()),
                                              &includes, IID_PPV_ARGS(&result));
  if (FAILED(status)) return core::fail("it gave the error 0x{:08X}", static_cast<DWORD>(status));
  result->GetStatus(&status);
  return core::DxcRun{
      .status = FAILED(status) ? 1 : 0,
      .errors = text_output(*result.Get(), DXC_OUT_ERRORS),
      .code = FAILED(status) ? "" : code_of(*result.Get(), *library->compiler.Get(), arguments)};
}

}  // namespace server::platform
