// Where each piece of code leads: the functions that it calls and the values that it names. These are kept from
// edit to edit, so that typing in one function does not check the others again.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "core/sema/declarations.hpp"

namespace core {

/// It has no positions, so it holds for any text with the same declarations.
struct Leads {
  std::set<std::size_t> functions;  // among the declarations'
  std::set<std::string> guesses;    // each may be any function of that name
  std::set<SymbolId> values;
  std::set<SymbolId> in_lists;  // those of `values` that an initializer list names
};

/// Of `tokens`, which are in `item`.
Leads leads_of(const Declarations& source, ItemId item, TokenRange tokens);

/// Those of the functions of one shader, as it was last read.
struct KeptLeads {
  struct Entry {
    std::string body;
    Leads leads;
  };

  std::mutex mutex;
  std::string declarations;  // the text after the snapshot, less its bodies
  std::unordered_map<std::size_t, Entry> functions;
};

/// The leads of the functions of `source`. While it exists, it locks those that the snapshot keeps.
class FunctionLeads {
 public:
  explicit FunctionLeads(const Declarations& source);

  [[nodiscard]] const Leads& of(std::size_t index);

 private:
  const Declarations* source_;
  KeptLeads unkept_;  // for a shader with no snapshot
  KeptLeads* kept_;
  std::scoped_lock<std::mutex> lock_;
  TokenIndex first_editable_;
};

}  // namespace core
