// Slang's own language server, which its library exports but no installed header declares.

// NOLINTBEGIN(readability-identifier-naming): the names are Slang's
namespace Slang {
struct LanguageServerStartupOptions {
  bool is_visual_studio = false;
  bool updates_diagnostics = true;
};
int runLanguageServer(LanguageServerStartupOptions options);
}  // namespace Slang
// NOLINTEND(readability-identifier-naming)

int main() { return Slang::runLanguageServer({}); }
