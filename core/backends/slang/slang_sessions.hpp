#pragma once

#include <list>
#include <memory>

#include "core/backends/slang/slang_session.hpp"

namespace core {

/// Loads Slang modules, and keeps the imports of the file that is being edited checked between its edits.
class SlangSessions {
 public:
  struct Loaded {
    std::shared_ptr<SlangSession> session;
    slang::IModule* module = nullptr;  // null after an error
    CompileResult result;              // so far
  };

  explicit SlangSessions(slang::IGlobalSession& global) : global_(&global) {}

  Loaded load(const CompileRequest& request, const SourceFile& file, const IncludeLookup& lookup);

 private:
  /// All that the imports depend on.
  struct Key {
    CompileRequest settings;
    std::vector<std::size_t> text_hashes;

    bool operator==(const Key&) const = default;
  };

  struct Imports {
    Key key;
    std::shared_ptr<SlangSession> session;  // null when one of them has an error
    CompileResult result;
    /// The last version of the main file, which is asked for again to generate its code.
    std::optional<std::string> text;
    SlangSession::Module main;
  };

  Imports check_imports(const CompileRequest& request, const IncludeLookup& lookup);
  Loaded load_with(Imports& imports, const CompileRequest& request, const SourceFile& file,
                   const IncludeLookup& lookup);
  void make_room();

  slang::IGlobalSession* global_;
  std::list<Imports> kept_;  // the last used first
};

}  // namespace core
