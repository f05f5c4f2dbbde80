#include "core/host/pairs.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <initializer_list>
#include <ranges>
#include <set>

#include "core/base/path.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/project/boundary_settings.hpp"

namespace core {
namespace {

/// `// shadelens: host PATH TYPE`.
struct Comment {
  SourceRange range;
  Result<HostSettings::Twin> twin;
  SourceRange declaration;  // what follows it, up to a brace or a semicolon
  bool is_taken = false;
};

/// Empty unless `line` is such a comment, and not one that speaks of them.
std::optional<Result<HostSettings::Twin>> twin_in(std::string_view line, const Path& folder) {
  const std::size_t opener = std::min(line.find("//"), line.find("/*"));
  line.remove_prefix(opener == std::string_view::npos ? 0 : opener);
  line = line.substr(0, line.find("*/"));
  const auto take_word = [&line] {
    line.remove_prefix(std::min(line.find_first_not_of("/*!: \t"), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(": \t"));
    line.remove_prefix(word.size());
    return lowercase(word);
  };
  if (take_word() != "shadelens") return std::nullopt;
  const bool has_colon = trim(line).starts_with(':');
  const std::string word = take_word();
  if (word == "host") return parse_twin(line.substr(line.starts_with(':') ? 1 : 0), folder);
  const bool is_close =
      !closest(word, names("host")).empty() || std::ranges::is_permutation(word, std::string_view{"host"});
  if (!has_colon || !word.starts_with('h') || !is_close) return std::nullopt;
  return fail("the comment says '{}': did you mean 'host'?", word);
}

/// Empty where the preprocessor skips it. A comment after code is about that code.
std::optional<SourceRange> declaration_after(const SourceRange& line, const LexedFile& lexed,
                                             const Sources& sources) {
  const Tokens all = lexed.tokens;
  const auto first =
      std::ranges::lower_bound(all, line.begin, {}, [](const Token& token) { return token.range.begin; });
  if (first == all.end()) return SourceRange{};
  const bool is_skipped = std::ranges::any_of(sources.skipped, [&](const SkippedBranch& branch) {
    return !branch.tokens.empty() && covering(branch.tokens.front().range, branch.tokens.back().range)
                                         .contains(*line.file, first->range.begin);
  });
  if (is_skipped) return std::nullopt;
  const auto starts_with = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::equal(Tokens{first, all.end()} | std::views::take(words.size()), words, {},
                              &Token::text);
  };
  // It would otherwise be taken for whatever this file declares next.
  if (starts_with({"#", "include"})) return SourceRange{};
  // The name of such a struct comes after its members.
  const auto from =
      starts_with({"typedef", "struct", "{"}) ? std::ranges::find(first, all.end(), "}", &Token::text) : first;
  const auto last =
      std::ranges::find_if(from, all.end(), [](const Token& token) { return token.is("{") || token.is(";"); });
  return covering(first->range, (last == all.end() ? all.back() : *last).range);
}

void add_comments(std::vector<Comment>& out, const LexedFile& lexed, const Sources& sources) {
  // This runs on every edit, and a long needle passes over most bytes unread.
  static constexpr std::string_view needle = "hadelens";
  static const std::boyer_moore_horspool_searcher searcher{needle.begin(), needle.end()};
  const SourceFile& file = *lexed.file;
  const std::string_view text = file.text();
  for (const auto* at = std::search(text.begin(), text.end(), searcher); at != text.end();
       at = std::search(at, text.end(), searcher)) {
    const std::uint32_t number = file.line_of(static_cast<SourceOffset>(at - text.begin()));
    const std::string_view code = trim(file.line_text(number));
    at = code.end();
    const SourceRange line{&file, static_cast<SourceOffset>(code.begin() - text.begin()),
                           static_cast<SourceOffset>(at - text.begin())};
    const std::optional<Result<HostSettings::Twin>> twin = twin_in(code, file.path().parent());
    if (!twin) continue;
    if (const std::optional<SourceRange> declaration = declaration_after(line, lexed, sources))
      out.push_back({line, *twin, *declaration});
  }
}

class Pairing {
 public:
  Pairing(const HostSettings& settings, const HostSource& source, const Declarations& declarations,
          ShaderFacts& facts)
      : settings_(&settings), source_(&source), sources_(&declarations.sources), facts_(&facts) {}

  void run() {
    read_comments_of(facts_->file.get());
    visit_buffer_structs(*facts_, [this](const HostPair& pair, const Resource* buffer) {
      if (!add_by_comment(pair, buffer)) add_by_settings(pair, buffer);
      return Inner::all;
    });
    for (const Comment& comment : comments_) {
      if (!comment.is_taken && comment.range.file == facts_->file.get()) add_stray(comment);
    }
  }

 private:
  void read_comments_of(const SourceFile* file) {
    if (file == nullptr || !read_.insert(file).second) return;
    for (const auto& lexed : sources_->files) {
      if (lexed->file.get() == file) add_comments(comments_, *lexed, *sources_);
    }
  }

  bool add_by_comment(HostPair pair, const Resource* buffer) {
    const std::array names{pair.range, buffer != nullptr ? buffer->name_range : SourceRange{}};
    bool found = false;
    for (const SourceRange& name : names) read_comments_of(name.file);
    for (Comment& comment : comments_) {
      const auto is_below = [&comment](const SourceRange& name) {
        return name && comment.declaration.contains(*name.file, name.begin);
      };
      if (std::ranges::none_of(names, is_below)) continue;
      comment.is_taken = found = true;
      pair.range = comment.range;
      pair.why_unchecked = comment.twin.error_or(Error{}).message;
      add(pair, comment.twin.value_or(HostSettings::Twin{}));
    }
    return found;
  }

  void add_by_settings(HostPair pair, const Resource* buffer) {
    auto stated = buffer != nullptr ? settings_->pairs.find(buffer->name) : settings_->pairs.end();
    if (stated == settings_->pairs.end()) stated = settings_->pairs.find(pair.name);
    if (stated != settings_->pairs.end()) return add(std::move(pair), stated->second);
    const SourceFile* file = pair.layout->type->name_range.file;
    const auto is_shared = [file](const HostSettings::Headers& headers) {
      const std::string relative = file->path().relative_to(headers.folder);
      return std::ranges::any_of(headers.files,
                                 [&relative](const Glob& glob) { return glob.covers(relative); });
    };
    if (file == nullptr || pair.name.contains('<') ||
        std::ranges::none_of(settings_->shared_headers, is_shared))
      return;
    pair.is_implied = true;
    const HostSettings::Twin twin{file->path(), pair.name};
    add(std::move(pair), twin);
  }

  void add(HostPair pair, const HostSettings::Twin& twin) {
    pair.source = *source_;
    pair.source.path = twin.path;
    pair.type = twin.type;
    facts_->host_pairs.push_back(std::move(pair));
  }

  void add_stray(const Comment& comment) {
    // Slang may yet find buffers that the reader cannot.
    if (facts_->awaits_compiler) return;
    const auto below = std::ranges::find_if(facts_->structs, [&comment](const TypeRef& type) {
      return comment.declaration.contains(*type->name_range.file, type->name_range.begin);
    });
    if (comment.twin && comment.twin->type.empty()) return;
    HostPair pair{
        .range = comment.range,
        .why_unchecked = "the comment is above no struct, block or buffer. Move it to the line before one"};
    if (below != facts_->structs.end()) {
      pair.name = (*below)->name;
      pair.why_unchecked =
          "no buffer here holds it, so it has no layout. Check a shader that has a buffer of it";
    }
    for (const Resource& resource : facts_->resources) {
      const SourceRange& name = resource.name_range;
      if (!name || !comment.declaration.contains(*name.file, name.begin)) continue;
      pair.name = resource.name;
      pair.why_unchecked =
          "it holds no struct, and only structs and blocks are compared. Remove the pair, or give the buffer a "
          "struct";
    }
    add(std::move(pair), comment.twin.value_or(HostSettings::Twin{}));
  }

  const HostSettings* settings_;
  const HostSource* source_;
  const Sources* sources_;
  ShaderFacts* facts_;
  std::vector<Comment> comments_;
  std::set<const SourceFile*> read_;
};

}  // namespace

void visit_buffer_structs(const ShaderFacts& facts,
                          const std::function<Inner(const HostPair&, const Resource*)>& visit) {
  std::set<std::pair<const TypeLayout*, std::optional<Bytes>>> seen;
  const auto enter = [&](this const auto& self, HostPair pair, const Resource* buffer) -> void {
    for (; pair.layout->element; pair.layout = pair.layout->element)
      pair.stride = pair.layout->type->length == 1 ? std::nullopt : pair.layout->stride;
    const Type& type = *pair.layout->type;
    if (type.kind != TypeKind::structure || !seen.emplace(pair.layout.get(), pair.stride).second) return;
    pair.name = type.name;
    pair.range = type.name_range ? type.name_range : facts.resources[pair.resource].name_range;
    const Inner inner = visit(pair, buffer);
    for (const MemberLayout& member : pair.layout->members) {
      if (member.layout->innermost().type->kind != TypeKind::structure) continue;
      if (inner == Inner::all || member.layout->type->is_unsized_array())
        self({.layout = member.layout, .resource = pair.resource}, nullptr);
    }
  };
  for (const auto& [index, resource] : facts.resources | std::views::enumerate) {
    if (!resource.layout) continue;
    const bool is_array = resource.kind == ResourceKind::structured_buffer;
    enter({.layout = resource.layout->root,
           .resource = static_cast<std::size_t>(index),
           .stride = is_array ? resource.layout->size : std::nullopt,
           .may_start_late = resource.kind == ResourceKind::push_constant},
          &resource);
  }
}

void add_host_pairs(const HostSettings& settings, const HostSource& source, const Declarations& declarations,
                    ShaderFacts& facts) {
  Pairing{settings, source, declarations, facts}.run();
}

}  // namespace core
