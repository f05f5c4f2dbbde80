// The expected shapes follow the grammars of C, of the GLSL specification and of Slang's user guide.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "core/base/text.hpp"
#include "tests/support/reading.hpp"

namespace tests {
namespace {

/// An expression with parentheses around each operation. A cast is `<type>`, and an error is `!`.
std::string grouped(core::SyntaxNode node) {
  using enum core::SyntaxKind;
  if (node.is(error)) return "!";
  if (node.is(type)) return fmt::format("<{}>", spell(node.tokens()));
  if (node.is(parenthesized)) return grouped(node.child(0));
  if (node.children().empty() || node.is(name) || node.is(path)) return spell(node.tokens());
  std::vector<std::string> parts;
  if (node.is(unary)) parts.emplace_back(node.token().text);
  for (const core::SyntaxNode child : node.children()) {
    parts.push_back(grouped(child));
    if ((node.is(binary) || node.is(assignment)) && child != node.last_child())
      parts.emplace_back(operator_after(child));
  }
  return fmt::format("({})", core::join(parts, " "));
}

std::string parsed_expression(std::string_view file, std::string_view expression) {
  const Reading reading{file, fmt::format("struct S {{ int m; }};\nvoid f() {{ {}; }}", expression)};
  return grouped(reading.body("f").block().child(0).child(0));
}

std::vector<core::SyntaxKind> statement_kinds(std::string_view file, std::string_view statements) {
  const Reading reading{file, fmt::format("struct S {{ int m; }};\nvoid f() {{\n{}\n}}", statements)};
  return {std::from_range,
          reading.body("f").block().children() | std::views::transform(&core::SyntaxNode::kind)};
}

}  // namespace

TEST_CASE("operators bind as in C") {
  const std::string file = GENERATE("a.glsl", "a.hlsl", "a.slang");
  CHECK(parsed_expression(file, "a + b * c - d") == "(a + (b * c) - d)");
  CHECK(parsed_expression(file, "a = b += c >> 1 & 3") == "(a = (b += ((c >> 1) & 3)))");
  CHECK(parsed_expression(file, "a >>= b << c") == "(a >>= (b << c))");
  CHECK(parsed_expression(file, "a || b && c == d < e") == "(a || (b && (c == (d < e))))");
  CHECK(parsed_expression(file, "a ? b : c ? d : e") == "(a b (c d e))");
  CHECK(parsed_expression(file, "-a.b[c]") == "(- ((a b) c))");
}

TEST_CASE("what a name is decides between a cast, a template and an operator") {
  const std::string file = GENERATE("a.hlsl", "a.slang");
  CHECK(parsed_expression(file, "(S) - a") == "(<S> (- a))");
  CHECK(parsed_expression(file, "(a) - b") == "(a - b)");
  CHECK(parsed_expression(file, "(float2)a * b") == "((<float2> a) * b)");
  CHECK(parsed_expression(file, "a.Load<S>(b)") == "((a Load<S>) (b))");
  CHECK(parsed_expression(file, "x = a < b || c > (d)") == "(x = ((a < b) || (c > d)))");
  CHECK(parsed_expression(file, "g(a < b, c > (d))") == "(g ((a < b) (c > d)))");
  CHECK(parsed_expression(file, "sizeof(a[0])") == "((a 0))");
}

TEST_CASE("a mistake costs only its own statement") {
  using enum core::SyntaxKind;
  const std::string file = GENERATE("a.glsl", "a.hlsl", "a.slang");
  const std::string typed = GENERATE("a.", "S", "g(a, ", "a = ", "a[", "return a +");
  INFO(typed);
  const std::vector<core::SyntaxKind> kinds = statement_kinds(file, typed + "\nif (a) {}\nS s;");
  CHECK(std::vector(kinds.end() - 2, kinds.end()) == std::vector{if_statement, variables});
  CHECK(parsed_expression(file, "a + ") == "(a + !)");
  CHECK(parsed_expression(file, "a.") == "(a !)");
}

TEST_CASE("long chains are flat, and deep nesting is an error node") {
  std::string sum = "a";
  std::string chain = "if (a) {}";
  for (int count = 0; count < 2000; ++count) {
    sum += " + a";
    chain += " else if (a) {}";
  }
  const Reading reading{"a.hlsl", fmt::format("void f() {{ {}; {} }} void g() {{ {}a{}; }} float after;", sum,
                                              chain, std::string(5000, '('), std::string(5000, ')'))};
  CHECK_FALSE(reading.body("f").block().has_error());
  CHECK(reading.body("g").block().has_error());
  CHECK(reading.source().variables.size() == 1);
}

TEST_CASE("tokens and comments leave out only white space") {
  const auto file =
      std::make_shared<core::SourceFile>(core::Path::verbatim("/a"), "a /* b\n*/ c // d\r\n#if 0\ne /* f");
  const core::LexedRef lexed = core::lex_file(file);
  CHECK(spell(lexed->tokens) == "a c #if 0 e");
  CHECK(core::join(lexed->comments | std::views::transform(&core::SourceRange::text), "|") ==
        "/* b\n*/|// d|/* f");
}

TEST_CASE("a token that a macro made knows its definition and its invocation") {
  const Reading reading{"a.hlsl", "#define DECLARE(name) float name;\nDECLARE(a)"};
  const core::Token& made = reading.source().token(0);
  CHECK(made.range.text() == "DECLARE(a)");
  CHECK(spelling_of(made, reading.source()).begin == 22);
}

}  // namespace tests
