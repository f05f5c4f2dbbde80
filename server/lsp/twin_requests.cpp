#include "server/lsp/twin_requests.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/comparison.hpp"
#include "core/ide/subject.hpp"
#include "server/lsp/document_requests.hpp"
#include "server/lsp/replies.hpp"

namespace server {
namespace {

/// The two names of a struct, or of a member.
struct TwinLink {
  core::SourceRange shader;
  core::SourceRange host;
  const core::Field* field = nullptr;  // null for the struct itself
};

/// Only those whose both ends are known.
std::vector<TwinLink> links_of(const core::HostPair& pair, const HostWatch& hosts) {
  if (!pair.host) return {};
  const core::SourceRange name = pair.layout->type->name_range;
  std::vector<TwinLink> links{{name ? name : pair.range, hosts.name_range_of(*pair.host, pair)}};
  for (const auto& [field, member] : compare_with_host(pair).counterparts) {
    if (member.type != nullptr)
      links.push_back({field->name_range, hosts.name_range_of(*member.type, pair), field});
  }
  std::erase_if(links, [](const TwinLink& link) { return !link.shader || !link.host; });
  return links;
}

/// Whether the cursor is on the struct of `pair`, on a buffer of it, or on the comment that pairs it.
bool is_subject(const core::HostPair& pair, const core::Subject& subject, const core::SourceFile& file,
                core::SourceOffset cursor) {
  const auto holds_it = [&pair](const core::Resource* resource) {
    return resource->layout && &resource->layout->root->innermost() == pair.layout.get();
  };
  return pair.range.contains(file, cursor) ||
         (subject.members.empty() &&
          (std::ranges::contains(subject.structs, pair.layout.get(), &core::StructUse::layout) ||
           std::ranges::any_of(subject.resources, holds_it)));
}

bool has_member(const core::Subject& subject, const core::Field* field) {
  return std::ranges::any_of(subject.members,
                             [field](const core::MemberPlace& place) { return place.member->field == field; });
}

/// The shader's ends of the links that are on the cursor's line in the host: of those under it, if any is.
std::vector<core::SourceRange> shader_ends_at(std::vector<TwinLink> links, const core::Path& host,
                                              core::SourceOffset cursor) {
  std::erase_if(links, [&](const TwinLink& link) {
    const core::SourceFile& file = *link.host.file;
    return file.path() != host || file.line_of(link.host.begin) != file.line_of(cursor);
  });
  const auto misses = [cursor](const TwinLink& link) {
    return cursor < link.host.begin || link.host.end < cursor;
  };
  if (!std::ranges::all_of(links, misses)) std::erase_if(links, misses);
  return {std::from_range, links | std::views::transform(&TwinLink::shader)};
}

}  // namespace

void TwinRequests::handle(const protocol::Call& call) {
  const std::string uri = uri_in(call);
  const HostFiles::Open* host = documents_->hosts().files().under(uri);
  if (documents_->current(uri) == nullptr && host == nullptr)
    return connection_->reply_error(*call.id,
                                    {protocol::ErrorCode::invalid_params, fmt::format("{} is not open", uri)});
  const core::Path path = host != nullptr ? host->text->path() : documents_->path_of(uri);
  const protocol::LineIndex lines{documents_->hosts().files().overlay_at(path)->text(), client_->encoding};
  const std::size_t cursor = lines.offset_of(call.params.at("position").get<protocol::Position>());
  // The user waits, so this is a pause in typing.
  closed_->on_texts(documents_->hosts().catch_up());
  waiting_.push_back({*call.id, uri, path, static_cast<core::SourceOffset>(cursor)});
  answer_soon();
}

void TwinRequests::cancel(const protocol::Json& id) {
  if (std::erase_if(waiting_, [&id](const Question& question) { return question.id == id; }) > 0)
    reply_cancelled(*connection_, id);
}

void TwinRequests::answer_ready() { answer_if(std::bind_front(&TwinRequests::is_ready, this)); }

void TwinRequests::answer_soon() {
  if (!waiting_.empty()) loop_->post([this] { answer_ready(); });
}

void TwinRequests::answer_all() {
  answer_if([](const Question&) { return true; });
}

void TwinRequests::leave_text(const std::string& uri) {
  answer_if([&uri](const Question& question) { return question.uri == uri; });
}

void TwinRequests::answer_if(const std::function<bool(const Question&)>& is_due) {
  for (Question& question : std::exchange(waiting_, {}))
    is_due(question) ? answer(question) : waiting_.push_back(std::move(question));
}

/// A shader's struct has one twin, but a host's may have many, so those are waited for.
bool TwinRequests::is_ready(const Question& question) const {
  return (closed_->is_settled() && documents_->pending_count() == 0) || !in_host(question).places.empty();
}

TwinRequests::Twins TwinRequests::in_host(const Question& question) const {
  const auto found = documents_->by_path().find(question.path);
  if (found == documents_->by_path().end() || !found->second.is_checked || documents_->hosts().has_news())
    return {};
  Twins twins;
  for (const auto& [unit, shader] : std::views::zip(found->second.units, found->second.facts)) {
    const core::Subject subject = subject_at(shader, *unit.declarations, question.cursor);
    for (const core::HostPair& pair : shader.host_pairs) {
      if (!pair.layout) continue;
      const bool is_on_struct = is_subject(pair, subject, *shader.file, question.cursor);
      const auto is_asked_for = [&subject](const core::MemberLayout& member) {
        return has_member(subject, member.field);
      };
      if (!pair.host && (is_on_struct || std::ranges::any_of(pair.layout->members, is_asked_for)))
        twins.why_unknown = pair.why_unchecked;
      for (const TwinLink& link : links_of(pair, documents_->hosts())) {
        if (link.field == nullptr ? is_on_struct : has_member(subject, link.field))
          twins.places.push_back(link.host);
      }
    }
  }
  return twins;
}

std::vector<core::SourceRange> TwinRequests::in_shaders(const Question& question) const {
  const HostWatch& hosts = documents_->hosts();
  if (hosts.has_news()) return {};
  std::vector<TwinLink> links;
  const auto add_links = [&](const std::vector<core::ShaderFacts>& facts) {
    for (const core::HostPair& pair :
         facts | std::views::transform(&core::ShaderFacts::host_pairs) | std::views::join)
      links.append_range(links_of(pair, hosts));
  };
  for (const Document& document : documents_->by_path() | std::views::values) {
    if (document.is_checked) add_links(document.facts);
  }
  for (const auto& [path, facts] : closed_->facts()) {
    if (!documents_->by_path().contains(path)) add_links(facts);
  }
  return shader_ends_at(std::move(links), question.path, question.cursor);
}

void TwinRequests::answer(const Question& question) {
  Twins twins = in_host(question);
  if (twins.places.empty()) twins.places = in_shaders(question);
  if (twins.places.empty() && !twins.why_unknown.empty()) {
    return connection_->reply_error(
        question.id, {protocol::ErrorCode::request_failed, "the twin cannot be read: " + twins.why_unknown});
  }
  RangeConverter convert{*client_};
  std::vector<protocol::Json> locations;
  for (const core::SourceRange& place : twins.places)
    core::add_unique(locations, {{"uri", documents_->uri_of(place.file->path())}, {"range", convert(place)}});
  connection_->reply(question.id, locations);
}

}  // namespace server
