// A `dxc.exe` for Microsoft's dxcompiler.dll, which Slang's wheel ships without one. The source file is the
// last argument. As with the real one, the listing goes to standard output unless -Fo names a file, and a
// compile error exits with 5.
#include <windows.h>
// After windows.h, whose types it uses.
#include <dxcapi.h>
#include <fcntl.h>
#include <io.h>
#include <wrl/client.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using Microsoft::WRL::ComPtr;

constexpr int compile_error = 5;

int failure(const std::string& why) {
  std::fputs(("dxc failed : " + why + "\n").c_str(), stderr);
  return 1;
}

DxcBuffer buffer_of(IDxcBlob& blob, UINT encoding) {
  return {.Ptr = blob.GetBufferPointer(), .Size = blob.GetBufferSize(), .Encoding = encoding};
}

void print(IDxcResult& result, DXC_OUT_KIND kind, std::FILE* stream) {
  ComPtr<IDxcBlobUtf8> text;
  result.GetOutput(kind, IID_PPV_ARGS(&text), nullptr);
  if (text) std::fwrite(text->GetStringPointer(), 1, text->GetStringLength(), stream);
}

int save(IDxcBlob& code, const wchar_t* path) {
  std::FILE* file = _wfopen(path, L"wb");
  if (file == nullptr) return failure("cannot open the file of -Fo");
  const bool is_whole = std::fwrite(code.GetBufferPointer(), code.GetBufferSize(), 1, file) == 1;
  return std::fclose(file) == 0 && is_whole ? 0 : failure("cannot write the file of -Fo");
}

int list(IDxcCompiler3& compiler, IDxcBlob& code) {
  const DxcBuffer buffer = buffer_of(code, DXC_CP_ACP);
  ComPtr<IDxcResult> listing;
  if (FAILED(compiler.Disassemble(&buffer, IID_PPV_ARGS(&listing)))) return failure("cannot list the code");
  print(*listing.Get(), DXC_OUT_DISASSEMBLY, stdout);
  return 0;
}

int compile(std::vector<const wchar_t*> arguments) {
  ComPtr<IDxcUtils> utils;
  ComPtr<IDxcCompiler3> compiler;
  ComPtr<IDxcIncludeHandler> includes;
  if (FAILED(DxcCreateInstance(CLSID_DxcUtils, IID_PPV_ARGS(&utils))) ||
      FAILED(DxcCreateInstance(CLSID_DxcCompiler, IID_PPV_ARGS(&compiler))) ||
      FAILED(utils->CreateDefaultIncludeHandler(&includes)))
    return failure("cannot start the compiler");

  // A slash would start an option. Wine's drive Z is the root folder.
  const std::wstring path = (*arguments.back() == L'/' ? L"Z:" : L"") + std::wstring{arguments.back()};
  arguments.back() = path.c_str();
  ComPtr<IDxcBlobEncoding> text;
  if (FAILED(utils->LoadFile(path.c_str(), nullptr, &text))) return failure("cannot read the source file");

  const DxcBuffer source = buffer_of(*text.Get(), DXC_CP_UTF8);
  ComPtr<IDxcResult> result;
  if (FAILED(compiler->Compile(&source, arguments.data(), arguments.size(), includes.Get(),
                               IID_PPV_ARGS(&result))))
    return failure("the compiler gave no result");
  print(*result.Get(), DXC_OUT_ERRORS, stderr);
  HRESULT status = E_FAIL;
  result->GetStatus(&status);
  if (FAILED(status)) return compile_error;

  ComPtr<IDxcBlob> code;
  result->GetResult(&code);
  if (!code) return failure("the compiler gave no code");
  const auto flag = std::ranges::find(arguments, std::wstring_view{L"-Fo"});
  return flag < arguments.end() - 1 ? save(*code.Get(), flag[1]) : list(*compiler.Get(), *code.Get());
}

}  // namespace

int wmain(int count, wchar_t** words) {
  if (count < 2) return failure("name a source file");
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  return compile({words + 1, words + count});
}
