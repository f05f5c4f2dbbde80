// The last word on a rename: each build is read again with the edits, and must be the same but for the name.
#pragma once

#include "core/ide/rename/survey.hpp"

namespace core::renaming {

/// An error says what would change, or would no longer compile.
Result<void> check_edits(Names names, const std::vector<TextEdit>& edits, Survey& survey, BuildReader& reader,
                         const std::stop_token& stop);

}  // namespace core::renaming
