// What could be otherwise in a build that the settings do not describe. That is in inactive branches and in
// macros before their expansion. Such text has no tree, as its parts need not fit together, so here alone the
// safety of a fix goes by tokens and names.
#pragma once

#include <set>
#include <vector>

#include "core/fixes/affected_types.hpp"
#include "core/fixes/fix_project.hpp"

namespace core {

struct WatchedNames {
  NameSet in_any_use;
  NameSet as_whole_values;  // so not in `name[i].member`
};

/// The tokens of `stretches` that may use one of `names`, or that set the packing of what follows. `code` has
/// the macros that could stand for those names.
std::vector<const Token*> doubtful_mentions(const std::vector<Tokens>& stretches, WatchedNames names,
                                            const WrittenCode& code, const Grammar& grammar);

/// An error if the edits of `fix` are right only for some defines: a struct has members under a condition, or
/// a type or a length from a macro that a build can set. `with_outer` asks the same of what holds it.
Result<void> check_members_are_fixed(const Fix& fix, const AffectedTypes& affected, bool with_outer,
                                     const WrittenCode& code, const Declarations& source);

/// The bindings and registers that inactive branches may take, of any class and space.
Result<std::set<std::uint32_t>> inactive_slots(const WrittenCode& code);

}  // namespace core
