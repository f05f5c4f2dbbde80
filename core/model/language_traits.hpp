#pragma once

namespace core {

/// How a language differs from the others, for the code that lays out, binds, links, lints and edits.
struct LanguageTraits {};

}  // namespace core
