#include "tests/fuzz/targets.hpp"

#include <fmt/format.h>
#include <stdexcept>

#include "core/ide/subject.hpp"
#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"
#include "core/syntax/preprocessor.hpp"
#include "core/workspace/workspace.hpp"
#include "protocol/framing.hpp"

namespace fuzz {
namespace {

void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error{invariant};
}

void require_in_file(const core::SourceRange& range) {
  require(!range || (range.begin <= range.end && range.end <= range.file->text().size()),
          "a range is in its file");
}

/// In a folder that does not exist. Half of the text can also be included, as "b.h".
struct Shader {
  explicit Shader(std::string_view bytes)
      : choice(bytes.empty() ? 0 : static_cast<unsigned char>(bytes.front())),
        language(static_cast<core::Language>(choice % 3)),
        target(static_cast<core::Target>(choice / 3 % 5)),
        path(core::Path::verbatim(fmt::format("/shadelens-fuzz/a.{}", name_of(language)))),
        text(bytes.substr(std::min<std::size_t>(bytes.size(), 1))) {
    workspace.files().set_overlay(core::Path::verbatim("/shadelens-fuzz/b.h"), text.substr(text.size() / 2));
  }

  unsigned choice;
  core::Language language;
  core::Target target;
  core::Path path;
  std::string text;
  core::Workspace workspace;
};

std::vector<protocol::FrameReader::Frame> frames_in(std::string_view bytes, std::size_t piece) {
  protocol::FrameReader reader{protocol::Bodies::json};
  std::vector<protocol::FrameReader::Frame> frames;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    reader.feed(bytes.substr(at, piece));
    while (auto frame = reader.next()) frames.push_back(std::move(*frame));
  }
  return frames;
}

}  // namespace

void lexer(std::string_view bytes) {
  const core::SourceFile file{core::Path::verbatim("/a"), std::string{bytes}};
  core::TextArena arena;
  core::SourceOffset end = 0;
  for (const core::Token& token : lex(file.text(), &file, arena)) {
    require_in_file(token.range);
    require(!token.text.empty() && token.range.begin >= end, "tokens have text, and come in order");
    require(token.text == token.range.text() || token.range.text().contains('\\'),
            "a token is its range's text");
    end = token.range.end;
  }
}

void preprocessor(std::string_view bytes) {
  Shader shader{bytes};
  core::FileStore& files = shader.workspace.files();
  files.set_overlay(shader.path, shader.text);
  const core::ReadOptions options = read_options_for(shader.language, shader.target);
  const core::IncludeLookup lookup{files, {}};
  core::TokenCache cache;
  core::Sources sources;
  const auto tokens =
      preprocess(*files.load(shader.path), true, core::ReadContext{&options, &lookup, &cache}, sources);
  for (const core::Token& token : tokens) {
    require_in_file(token.range);
    require(token.range && !std::string{token.text}.empty(), "a token has a place and a text");
  }
  for (const core::Problem& problem : sources.problems) require_in_file(problem.range);
}

void parser(std::string_view bytes) {
  Shader shader{bytes};
  const core::UserSettings user{.settings = {.targets = {shader.target}}};
  // The second reading may continue from a snapshot of the first.
  shader.workspace.edit(shader.path, shader.text.substr(0, shader.text.size() / 3));
  std::ignore = shader.workspace.read(shader.path, user);
  shader.workspace.edit(shader.path, shader.text);
  const core::Unit unit = shader.workspace.read(shader.path, user).value().front();

  const core::ShaderFacts facts = analyze(unit, nullptr);
  for (const core::StructUse& use : struct_uses(facts)) {
    for (const core::MemberLayout& member : use.layout->members)
      require(member.offset.value_or(0) <= core::limits::buffer_bytes, "an offset fits in 32 bits");
  }
  for (const core::Finding& finding : core::rules::run_rules({&facts, 1})) require_in_file(finding.range);
  for (std::size_t cursor = shader.choice % 7; cursor < shader.text.size();
       cursor += shader.text.size() / 8 + 1)
    require_in_file(subject_at(facts, *unit.declarations, static_cast<core::SourceOffset>(cursor)).range);
}

void framing(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::size_t piece = static_cast<unsigned char>(bytes.front()) + 1U;
  // The first may be spent on finding the way back.
  const std::string stream =
      std::string{bytes.substr(1)} + protocol::frame("[1]") + protocol::frame("[2]") + protocol::frame("[3]");
  const auto frames = frames_in(stream, piece);
  require(!frames.empty() && frames.back() == "[3]", "good frames are read after any bytes");
}

}  // namespace fuzz
