// A struct that is declared in a header that the program includes too is its own twin. For any other, each of the
// program's structs that has some tie to it is a candidate. A candidate needs less likeness the closer its file is
// to the shader, and the best one is taken only if no other comes near it.
#include "core/host/search/twin_finder.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/pairs.hpp"
#include "core/host/search/resemblance.hpp"
#include "core/layout/member_names.hpp"

namespace core {
namespace {

/// How a host file is tied to a shader, from the loosest.
enum class Tie : std::uint8_t { none, included, named_alike, names_entry_point, names_file };

struct TiedFile {
  Tie tie = Tie::none;
  const HostFile* through = nullptr;  // the file that names the shader
};

/// The shader's side of a pair.
struct Wanted {
  Name type;
  Name variable;
  bool is_push_constant = false;
  bool is_uniform = false;
  std::vector<Name> members;  // without padding
};

struct Candidate {
  IndexedStruct host;
  TiedFile file;
  bool has_type_name = false;
  bool has_variable_name = false;
  bool has_role = false;  // its name says that it is for this kind of buffer
  MemberResemblance members;
  std::size_t member_count = 0;
  double score = 0;
};

template <class Members>
std::vector<Name> data_names_of(const Members& names) {
  std::vector<Name> kept;
  for (const std::string_view name : names) {
    if (!is_padding_name(name)) kept.emplace_back(name);
  }
  return kept;
}

/// Its own, and those of its variables.
std::vector<Name> names_of(const ScannedStruct& host) {
  std::vector<Name> all{std::from_range, host.variables | std::views::transform([](auto each) { return Name{each}; })};
  if (!host.name.empty()) all.emplace_back(host.name);
  return all;
}

bool has_word(std::span<const Name> names, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(names | std::views::transform(&Name::words) | std::views::join, [&](const auto& word) {
    return std::ranges::any_of(starts, [&word](std::string_view start) { return word.starts_with(start); });
  });
}

/// The shortest name by which a compiler can tell it from the rest of its file.
std::string name_to_ask_for(const IndexedStruct& host) {
  const auto own_name = [](const ScannedStruct& each) { return each.name.empty() ? each.variables.front() : each.name; };
  const std::string_view own = own_name(*host.scanned);
  const auto namesakes = std::ranges::count(host.file->structs, own, own_name);
  std::vector<std::string_view> scopes = split(host.scanned->scope, ':');
  std::erase(scopes, "");
  if (scopes.empty() || (namesakes == 1 && !host.scanned->name.empty())) return std::string{own};
  return fmt::format("{}::{}", scopes.back(), own);
}

class Finder {
 public:
  Finder(ShaderFacts& shader, const HostIndex& index) : shader_(&shader), index_(&index), path_(shader.file->path()) {
    const auto context = std::ranges::find(shader.assumptions, assumed::context, &Assumption::subject);
    if (context != shader.assumptions.end()) path_ = index.root().joined(context->value);
    tie_files();
  }

  void run() {
    const std::vector<HostPair> stated = shader_->host_pairs;
    visit_buffer_structs(*shader_, [&](const HostPair& pair, const Resource* buffer) {
      if (std::ranges::contains(stated, pair.layout, &HostPair::layout)) return Inner::unsized;
      return add_shared(pair) || add_best(pair, buffer) ? Inner::unsized : Inner::all;
    });
  }

 private:
  void tie_files() {
    const auto tie = [this](const HostFile* file, Tie how) {
      if (tied_[file].tie < how) tied_[file] = {how, file};
      for (const HostFile* header : index_->included_by(*file)) {
        const bool is_its_own = header->path().stem() == file->path().stem();
        const Tie inherited = is_its_own ? how : Tie::included;
        if (tied_[header].tie < inherited) tied_[header] = {inherited, file};
      }
    };
    for (const ShaderMention& mention : index_->mentions_of(path_)) tie(mention.file, Tie::names_file);
    if (!tied_.empty()) return;
    for (const EntryPoint& entry : shader_->entry_points) {
      const std::span<const HostFile* const> files = index_->files_with_string(entry.name);
      if (files.size() == 1 && !lowercase(entry.name).contains("main")) tie(files.front(), Tie::names_entry_point);
    }
    for (const HostFile* file : index_->files_named_like(path_)) tie(file, Tie::named_alike);
  }

  bool add_shared(HostPair pair) {
    const SourceFile* declared_in = pair.layout->type->name_range.file;
    const HostFile* header = declared_in != nullptr ? index_->file_at(declared_in->path()) : nullptr;
    if (header == nullptr || !index_->is_compiled(*header) || pair.name.contains('<')) return false;
    if (!std::ranges::contains(header->structs, pair.name, &ScannedStruct::name) && is_wrapper(*pair.layout))
      return false;
    pair.is_implied = true;
    const std::string type = pair.name;
    add(std::move(pair), *header, type, fmt::format("both sides include {}", header->path().name()));
    return true;
  }

  /// A block that only holds a struct, or an array of them.
  static bool is_wrapper(const TypeLayout& layout) {
    return layout.members.size() == 1 && layout.members.front().layout->innermost().type->kind == TypeKind::structure;
  }

  bool add_best(const HostPair& pair, const Resource* buffer) {
    if (is_wrapper(*pair.layout)) return false;
    const ResourceKind kind = shader_->resources[pair.resource].kind;
    const Wanted wanted{.type = Name{pair.name},
                        .variable = Name{buffer != nullptr ? buffer->name : shader_->resources[pair.resource].name},
                        .is_push_constant = kind == ResourceKind::push_constant,
                        .is_uniform = kind == ResourceKind::uniform_buffer,
                        .members = data_names_of(pair.layout->members | std::views::transform([](const auto& each) {
                                                   return std::string_view{each.field->name};
                                                 }))};
    if (wanted.members.empty()) return false;
    std::vector<Candidate> candidates;
    for (const IndexedStruct& host : structs_to_weigh(pair, wanted)) {
      if (const Candidate candidate = weigh(host, wanted); is_plausible(candidate, wanted)) candidates.push_back(candidate);
    }
    // A struct that has drifted in the shader's own program must not lose to a likelier one in another's.
    const auto is_tied = [](const Candidate& each) { return each.file.tie != Tie::none; };
    if (std::ranges::any_of(candidates, is_tied)) std::erase_if(candidates, std::not_fn(is_tied));
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::score);
    constexpr double clear_lead = 0.04;
    if (candidates.empty() || (candidates.size() > 1 && candidates[0].score - candidates[1].score < clear_lead))
      return false;
    const Candidate& best = candidates.front();
    add(pair, *best.host.file, name_to_ask_for(best.host), evidence_for(best, wanted));
    return true;
  }

  [[nodiscard]] std::vector<IndexedStruct> structs_to_weigh(const HostPair& pair, const Wanted& wanted) const {
    std::map<IndexedStruct, std::size_t> shared_names;
    for (const Name& member : wanted.members) {
      for (const IndexedStruct& host : index_->structs_with_member(member.plain)) ++shared_names[host];
    }
    std::vector<IndexedStruct> found;
    for (const auto& [host, count] : shared_names) {
      if (count * 2 >= wanted.members.size()) found.push_back(host);
    }
    found.append_range(index_->structs_named(pair.name));
    for (const auto& [file, tied] : tied_) {
      if (tied.tie > Tie::included) found.append_range(index_->structs_in(*file));
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

  [[nodiscard]] Candidate weigh(const IndexedStruct& host, const Wanted& wanted) const {
    const std::vector<Name> names = names_of(*host.scanned);
    const std::vector<Name> members = data_names_of(host.scanned->members | std::views::transform(&ScannedMember::name));
    const auto tied = tied_.find(host.file);
    const bool is_pushed = has_word(names, {"push"});
    const bool is_uniform = !is_pushed && has_word(names, {"uniform", "ubo", "cb", "const"});
    Candidate candidate{.host = host,
                        .file = tied != tied_.end() ? tied->second : TiedFile{},
                        .has_type_name = plain_name(host.scanned->name) == wanted.type.plain,
                        .has_variable_name = std::ranges::contains(names, wanted.variable.plain, &Name::plain),
                        .has_role = wanted.is_push_constant ? is_pushed : wanted.is_uniform && is_uniform,
                        .members = resemblance(wanted.members, members),
                        .member_count = members.size()};
    const auto likest = [&names](const Name& ours) {
      return std::ranges::max(names | std::views::transform([&ours](const Name& each) { return resemblance(ours, each); }));
    };
    const Name file_name{path_.name().substr(0, path_.name().find('.'))};
    const double total = candidate.members.total;
    candidate.score = total / static_cast<double>(wanted.members.size()) +
                      0.3 * total / static_cast<double>(std::max<std::size_t>(members.size(), 1)) +
                      0.3 * std::max(likest(wanted.type), likest(wanted.variable)) + 0.15 * likest(file_name) +
                      (candidate.has_role ? 0.15 : 0) - (is_pushed && !wanted.is_push_constant ? 0.3 : 0) +
                      (candidate.file.tie > Tie::included ? 0.3 : 0);
    return candidate;
  }

  [[nodiscard]] bool is_plausible(const Candidate& candidate, const Wanted& wanted) const {
    const double total = candidate.members.total;
    const double share = total / static_cast<double>(wanted.members.size());
    const double host_share = total / static_cast<double>(std::max<std::size_t>(candidate.member_count, 1));
    const bool has_name = candidate.has_type_name || candidate.has_variable_name;
    if (candidate.file.tie > Tie::included) {
      if (has_name || candidate.has_role) return share >= 0.4 || (candidate.has_type_name && total >= 1);
      return share >= 0.6 && total >= 1.5 && host_share >= 0.3;
    }
    // It is the twin of some other shader.
    if (candidate.file.tie == Tie::none && index_->names_a_shader(*candidate.host.file)) return false;
    if (candidate.has_type_name) return share >= 0.5 && host_share >= 0.4;
    return candidate.members.same >= 3 && share >= 0.75 && host_share >= 0.7;
  }

  [[nodiscard]] std::string evidence_for(const Candidate& candidate, const Wanted& wanted) const {
    std::vector<std::string> clauses;
    if (const auto& [tie, through] = candidate.file; tie != Tie::none) {
      const bool is_direct = tie != Tie::included;
      const auto own = is_direct ? tie : tied_.at(through).tie;
      clauses.push_back(fmt::format("{} {} {}", through->path().name(),
                                    own == Tie::names_file          ? "names"
                                    : own == Tie::names_entry_point ? "names an entry point of"
                                                                    : "is named like",
                                    path_.name()));
    }
    if (candidate.has_type_name) clauses.emplace_back("the types have one name");
    const bool has_same_members =
        candidate.members.same == wanted.members.size() && candidate.member_count == wanted.members.size();
    clauses.emplace_back(has_same_members ? "the members have the same names" : "the members' names are alike");
    return join(clauses, ", and ");
  }

  void add(HostPair pair, const HostFile& file, std::string type, std::string evidence) {
    pair.source = shader_->host_search.source;
    pair.source.path = file.path();
    pair.type = std::move(type);
    pair.evidence = std::move(evidence);
    shader_->host_pairs.push_back(std::move(pair));
  }

  ShaderFacts* shader_;
  const HostIndex* index_;
  Path path_;  // of the whole shader, when `shader_` is about a file that it includes
  std::map<const HostFile*, TiedFile> tied_;
};

}  // namespace

void find_twins(ShaderFacts& shader, const HostIndex& index) {
  const auto has_layout = [](const Resource& resource) { return resource.layout.has_value(); };
  if (shader.host_search.is_on && std::ranges::any_of(shader.resources, has_layout)) Finder{shader, index}.run();
}

}  // namespace core
