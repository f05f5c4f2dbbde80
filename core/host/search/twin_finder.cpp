// A struct that is declared in a header that the program includes too is its own twin. For any other, each of
// the program's structs that has some tie to it is a candidate, and the best one is taken only if no other
// comes near.
#include "core/host/search/twin_finder.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/pairs.hpp"
#include "core/host/search/candidate.hpp"
#include "core/layout/buffer_layout.hpp"
#include "core/layout/layout_numbers.hpp"

namespace core {
namespace {

constexpr double clear_lead = 0.04;

struct TiedFile {
  Tie tie = Tie::none;
  const HostFile* through = nullptr;  // the file that names the shader, which is this one or includes it
};

/// Drops the items that lack a merit, if any has it.
void prefer(auto& items, const auto& has_merit) {
  if (std::ranges::any_of(items, has_merit)) std::erase_if(items, std::not_fn(has_merit));
}

/// A block that only holds a struct, or an array of them.
bool is_wrapper(const TypeLayout& layout) {
  return layout.members.size() == 1 &&
         layout.members.front().layout->innermost().type->kind == TypeKind::structure;
}

/// The shortest name by which a compiler can tell it from the rest of its file.
std::string name_to_ask_for(const IndexedStruct& host) {
  const auto own_name = [](const ScannedStruct& each) {
    return each.name.empty() ? each.variables.front() : each.name;
  };
  const std::string_view own = own_name(*host.scanned);
  const auto namesakes = std::ranges::count(host.file->structs, own, own_name);
  std::vector<std::string_view> scopes = split(host.scanned->scope, ':');
  std::erase(scopes, "");
  if (scopes.empty() || (namesakes == 1 && !host.scanned->name.empty())) return std::string{own};
  return fmt::format("{}::{}", scopes.back(), own);
}

/// The first, unless another comes near it. Files that each load the shader may each have a copy of the struct.
std::vector<TwinCandidate> clear_winners(std::vector<TwinCandidate> candidates) {
  std::ranges::sort(candidates, std::greater{}, &TwinCandidate::score);
  std::vector<TwinCandidate> winners;
  for (const TwinCandidate& each : candidates) {
    const auto is_copied = [&each](const TwinCandidate& winner) {
      return each.tie == Tie::names_file && winner.tie == Tie::names_file &&
             each.host.file != winner.host.file && !each.host.scanned->name.empty() &&
             each.host.scanned->name == winner.host.scanned->name;
    };
    const double lead = candidates.front().score - each.score;
    if (lead < 0.5 && std::ranges::all_of(winners, is_copied)) {
      winners.push_back(each);
    } else if (lead < clear_lead) {
      return {};
    }
  }
  return winners;
}

class Finder {
 public:
  Finder(ShaderFacts& shader, const HostIndex& index)
      : shader_(&shader), index_(&index), path_(shader.file->path()) {
    const auto context = std::ranges::find(shader.assumptions, assumed::context, &Assumption::subject);
    if (context != shader.assumptions.end()) path_ = index.root().joined(context->value);
    tie_files();
  }

  void run() {
    const std::vector<HostPair> stated = shader_->host_pairs;
    visit_buffer_structs(*shader_, [&](const HostPair& pair, const Resource*) {
      const bool is_paired =
          std::ranges::contains(stated, pair.layout, &HostPair::layout) || add_shared(pair) || add_best(pair);
      return is_paired ? Inner::unsized : Inner::all;
    });
  }

 private:
  void tie_files() {
    const std::vector<const HostFile*> namesakes = index_->files_named_like(path_);
    std::vector<ShaderMention> mentions = index_->mentions_of(path_);
    // Other programs may borrow a shader, but it was written for this one.
    prefer(mentions,
           [&namesakes](const ShaderMention& each) { return std::ranges::contains(namesakes, each.file); });
    for (const ShaderMention& mention : mentions) tie(*mention.file, Tie::names_file);
    if (!tied_.empty()) return;
    for (const EntryPoint& entry : shader_->entry_points) {
      const std::span<const HostFile* const> files = index_->files_with_string(entry.name);
      if (files.size() == 1 && !lowercase(entry.name).contains("main"))
        tie(*files.front(), Tie::names_entry_point);
    }
    for (const HostFile* file : namesakes) tie(*file, Tie::named_alike);
  }

  void tie(const HostFile& file, Tie how) {
    if (tied_[&file].tie >= how) return;
    tied_[&file] = {how, &file};
    if (how == Tie::names_file)
      program_depth_ = std::min(program_depth_.value_or(SIZE_MAX), file.path().shared_depth(path_));
    for (const HostFile* header : index_->included_by(file)) {
      const Tie inherited = header->path().stem() == file.path().stem() ? how : Tie::included;
      if (tied_[header].tie < inherited) tied_[header] = {inherited, &file};
    }
  }

  bool add_shared(HostPair pair) {
    const SourceFile* declared_in = pair.layout->type->name_range.file;
    const HostFile* header = declared_in != nullptr ? index_->file_at(declared_in->path()) : nullptr;
    if (header == nullptr || !index_->is_compiled(*header) || pair.name.contains('<')) return false;
    if (is_wrapper(*pair.layout) && !std::ranges::contains(header->structs, pair.name, &ScannedStruct::name))
      return false;
    pair.is_implied = true;
    std::string type = pair.name;
    add(std::move(pair), *header, std::move(type), fmt::format("both sides include {}", header->path().name()));
    return true;
  }

  bool add_best(const HostPair& pair) {
    // Loose uniforms are set by name.
    if (is_wrapper(*pair.layout) || pair.name == global_buffer_name) return false;
    const WantedStruct wanted{pair, shader_->resources[pair.resource], path_};
    std::vector<TwinCandidate> candidates;
    for (const IndexedStruct& host : structs_to_weigh(wanted)) {
      const auto tied = tied_.find(host.file);
      if (tied == tied_.end() && is_of_another_program(*host.file)) continue;
      const TwinCandidate candidate{host, tied != tied_.end() ? tied->second.tie : Tie::none, wanted};
      if (candidate.is_plausible) candidates.push_back(candidate);
    }
    // A struct that has drifted in the shader's own program must not lose to a likelier one elsewhere.
    prefer(candidates, [](const TwinCandidate& each) { return each.tie != Tie::none; });
    std::vector<TwinCandidate> winners = clear_winners(candidates);
    std::ranges::sort(winners, {}, [](const TwinCandidate& each) { return each.host.file->path(); });
    for (const TwinCandidate& each : winners)
      add(pair, *each.host.file, name_to_ask_for(each.host), evidence_for(each));
    return !winners.empty();
  }

  [[nodiscard]] bool is_of_another_program(const HostFile& file) const {
    return index_->names_a_shader(file) || file.path().shared_depth(path_) < program_depth_.value_or(0);
  }

  [[nodiscard]] std::vector<IndexedStruct> structs_to_weigh(const WantedStruct& wanted) const {
    std::map<IndexedStruct, std::size_t> shared_names;
    for (const SplitName& member : wanted.members) {
      for (const IndexedStruct& host : index_->structs_with_member(member.plain)) ++shared_names[host];
    }
    std::vector<IndexedStruct> found{std::from_range, index_->structs_named(wanted.type.plain)};
    for (const auto& [host, count] : shared_names) {
      if (count >= 2 && count * 2 >= wanted.members.size()) found.push_back(host);
    }
    for (const auto& [file, tied] : tied_) {
      if (tied.tie > Tie::included) found.append_range(index_->structs_in(*file));
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
  }

  [[nodiscard]] std::string evidence_for(const TwinCandidate& candidate) const {
    std::vector<std::string> clauses;
    if (candidate.tie != Tie::none) {
      static constexpr auto verbs = names("", "", "is named like", "names an entry point of", "names");
      const HostFile* through = tied_.at(candidate.host.file).through;
      clauses.push_back(fmt::format("{} {} {}", through->path().name(),
                                    verbs.at(std::to_underlying(tied_.at(through).tie)), path_.name()));
    }
    if (candidate.has_type_name) clauses.emplace_back("the types have one name");
    if (candidate.has_same_members) clauses.emplace_back("the members have the same names");
    if (!candidate.has_type_name && !candidate.has_same_members)
      clauses.emplace_back("the members' names are alike");
    return join(clauses, ", and ");
  }

  /// HLSL that shows no sign of Vulkan is taken to be for D3D alone.
  [[nodiscard]] bool is_laid_out_for_other_api(const HostPair& pair) const {
    if (!shader_->targets_are_guessed || shader_->target != Target::d3d12 || shader_->is_doubtful_target)
      return false;
    const auto uses = [this](std::string_view prefix) {
      return std::ranges::any_of(tied_, [prefix](const auto& entry) {
        return entry.second.tie > Tie::included && entry.first->has_name_that_starts(prefix);
      });
    };
    if (!(uses("Vk") || uses("VK_") || uses("vk")) || uses("D3D") || uses("ID3D")) return false;
    const BufferLayout& buffer = *shader_->resources[pair.resource].layout;
    BufferPlan plan{buffer.root->type, buffer.options};
    plan.options.packing =
        buffer.options.packing == Packing::hlsl_cbuffer ? Packing::std140_relaxed : Packing::std430_relaxed;
    plan.options.by_dxc_for_spirv = true;
    return !differences(buffer, lay_out_buffer(plan)).empty();
  }

  void add(HostPair pair, const HostFile& file, std::string type, std::string evidence) {
    pair.source = shader_->host_search.source;
    pair.source.path = file.path();
    pair.type = std::move(type);
    pair.evidence = std::move(evidence);
    if (is_laid_out_for_other_api(pair)) {
      pair.is_for_other_target = true;
      pair.why_unchecked =
          "the program uses Vulkan, where the struct has another layout than on D3D, which is only a guess. "
          "Set \"targets\"";
    }
    shader_->host_pairs.push_back(std::move(pair));
  }

  ShaderFacts* shader_;
  const HostIndex* index_;
  Path path_;  // of the whole shader, when `shader_` is about a file that it includes
  std::map<const HostFile*, TiedFile> tied_;
  std::optional<std::size_t> program_depth_;  // of the folder that holds the shader and the files that name it
};

}  // namespace

void find_twins(ShaderFacts& shader, const HostIndex& index) {
  shader.host_search.language = index.main_language();
  const auto has_layout = [](const Resource& resource) { return resource.layout.has_value(); };
  if (shader.host_search.is_on && std::ranges::any_of(shader.resources, has_layout))
    Finder{shader, index}.run();
}

}  // namespace core
