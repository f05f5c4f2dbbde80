// The signatures of the call whose arguments are being typed.
#pragma once

#include "core/ide/documentation.hpp"
#include "core/ide/symbol_text.hpp"

namespace core {

struct Signature {
  SymbolText label;
  Documentation documentation;
  std::size_t active_parameter = 0;  // it may be past the last
  bool fits_best = true;             // no other suits the arguments better
};

struct SignatureHelp {
  std::vector<Signature> signatures;  // none outside a call, and in one of an unknown name
  std::size_t active = 0;
};

/// Of a function, a method, a struct's constructor or a macro. The call need not be closed. Inside a vector's
/// constructor, which needs no help, it is the call around that.
SignatureHelp signature_help_at(const Declarations& source, const SourceFile& file, SourceOffset cursor);

}  // namespace core
