#include "core/reader/skeleton.hpp"

#include "core/base/text.hpp"

namespace core {

std::vector<FileText> skeleton_of(const Declarations& declarations) {
  std::vector<bool> dropped(declarations.tokens.size());
  const auto drop = [&dropped](TokenRange range) {
    for (TokenIndex at = range.begin; at < range.end; ++at) dropped[at] = true;
  };
  for (const Function& function : declarations.functions)
    drop({function.body.begin + 1, function.body.end - 1});
  for (const TokenRange range : declarations.unfinished) drop(range);
  // Slang checks a marked entry point as it loads the module, and an error there would lose every layout.
  for (TokenIndex at = 0; at < declarations.tokens.size(); ++at) {
    const bool marks_entry =
        declarations.token(at).is("[") && is_one_of(declarations.token(at + 1).text, {"shader", "numthreads"});
    const bool is_doubled = declarations.token(at - 1).is("[");
    if (marks_entry && declarations.token(at + 2).is("(")) {
      drop({is_doubled ? at - 1 : at, declarations.brackets.after(is_doubled ? at - 1 : at)});
    }
  }
  std::vector<bool> lacks_semicolon(declarations.tokens.size());
  for (const TokenIndex next : declarations.missing_semicolons) lacks_semicolon[next - 1] = true;

  std::vector<FileText> skeleton;
  for (const Module& module : declarations.modules) {
    std::string text;
    for (TokenIndex at = module.tokens.begin; at < module.tokens.end; ++at) {
      if (dropped[at]) continue;
      const Token& token = declarations.tokens[at];
      // The lexer splits `>>`; no other tokens may touch.
      if (token.after_space || !token.is(">")) text += ' ';
      text += token.text;
      if (lacks_semicolon[at]) text += ';';
    }
    skeleton.push_back({module.file->path(), std::move(text)});
  }
  return skeleton;
}

}  // namespace core
