// Fixes are made and checked beside the event loop, since both may read much of the project. If the check of
// one is expensive and the client can resolve actions, it is listed without edits and checked once it is
// picked.
#include <algorithm>
#include <memory>
#include <ranges>
#include <set>

#include "core/base/digest.hpp"
#include "core/fixes/fix_check.hpp"
#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/pairing_comment.hpp"
#include "core/host/comparison.hpp"
#include "core/rules/rule.hpp"
#include "server/lsp/features.hpp"
#include "server/lsp/replies.hpp"

namespace server {
namespace {

using protocol::Json;

/// The user waits for the answer.
constexpr std::size_t max_tokens_read = 8'000'000;
/// The editor asks whenever the cursor reaches a finding. A check that reads more than this is expensive.
constexpr std::size_t max_tokens_before_resolve = 300'000;

/// Asking for `source` asks for `source.shadelens` too.
bool is_wanted(const Json& context, std::string_view kind) {
  if (!context.contains("only")) return true;
  return std::ranges::any_of(
      context["only"], [kind](const Json& wanted) { return kind.starts_with(wanted.get<std::string>()); });
}

/// Editors also ask at every move of the cursor. What answers no finding would light their bulb all the time.
bool is_invoked(const Json& context) {
  constexpr int automatic = 2;
  return context.value("triggerKind", 1) != automatic;
}

/// A copy of all that fixes are made from, for another thread. It keeps the files of their edits alive.
struct FixSite {
  core::Unit unit;
  std::vector<core::ShaderFacts> facts;
  core::UserSettings user;
  std::vector<core::Finding> findings;
  core::SourceRange in_struct;  // if rewrites are wanted
};

bool is_on_lines(const core::SourceRange& place, const core::SourceFile& file, const protocol::Range& lines) {
  if (place.file != &file) return false;
  const std::uint32_t line = file.line_of(place.begin) - 1;
  return lines.start.line <= line && line <= lines.end.line;
}

/// Those on the lines of `range` that have a fix.
std::vector<core::Finding> fixable_findings(const std::vector<core::ShaderFacts>& facts,
                                            const protocol::Range& range) {
  std::vector<core::Finding> findings = core::rules::run_rules(facts);
  std::erase_if(findings, [&](const core::Finding& finding) {
    return core::rules::rule_named(finding.rule).value()->fix == nullptr ||
           !is_on_lines(finding.range, *facts.front().file, range);
  });
  return findings;
}

/// Null when there is nothing to fix. `params` are those of textDocument/codeAction.
std::shared_ptr<const FixSite> fix_site_of(const Request& request, const Json& params) {
  const Document& document = request.document;
  if (document.units.empty()) return nullptr;
  const Json& context = params.at("context");
  const auto range = params.at("range").get<protocol::Range>();
  const core::SourceFile& file = *document.units.front().file;
  const auto cursor = static_cast<core::SourceOffset>(
      protocol::LineIndex{file.text(), request.client.encoding}.offset_of(range.start));
  const core::Unit& unit = unit_at(document.units, cursor);
  std::vector<core::ShaderFacts> facts;  // of the program at the cursor
  for (const auto& [each, its_facts] : std::views::zip(document.units, document.facts)) {
    if (each.declarations->options().spans == unit.declarations->options().spans) facts.push_back(its_facts);
  }
  std::vector<core::Finding> findings;
  if (is_wanted(context, "quickfix")) findings = fixable_findings(facts, range);
  const core::SourceRange place{&file, cursor, cursor};
  const bool wants_rewrites =
      is_invoked(context) && is_wanted(context, "refactor.rewrite") && struct_around(facts.front(), place);
  if (findings.empty() && !wants_rewrites) return nullptr;
  return std::make_shared<const FixSite>(unit, std::move(facts), request.settings.shaders, std::move(findings),
                                         wants_rewrites ? place : core::SourceRange{});
}

struct Offer {
  core::Fix fix;
  std::string_view kind;
  bool is_checked = false;
};

std::vector<Offer> unchecked_offers(const FixSite& site, core::FixProject& project,
                                    const std::stop_token& stop) {
  project.open(site.unit, site.user, max_tokens_read, stop);
  const core::FixContext context{site.facts, site.unit.declarations.get(), &project};
  std::vector<Offer> offers;
  std::set<std::string> titles;
  const auto add = [&](std::optional<core::Fix> fix, std::string_view kind) {
    if (fix && titles.insert(fix->title).second) offers.push_back({std::move(*fix), kind});
  };
  // One fix pads a whole struct, so it is not made again for the finding at each of its members.
  std::set<std::pair<std::string_view, core::SourceOffset>> answered;
  for (const core::Finding& finding : site.findings) {
    if (answered.contains({finding.rule, finding.range.begin})) continue;
    std::optional<core::Fix> fix = core::rules::rule_named(finding.rule).value()->fix(context, finding);
    if (fix && fix->change == core::Change::padding && fix->types.size() == 1) {
      for (const core::Field& field : fix->types.front()->fields) {
        if (field.name_range.file == finding.range.file) answered.emplace(finding.rule, field.name_range.begin);
      }
    }
    add(std::move(fix), "quickfix");
  }
  if (site.in_struct) {
    for (core::Fix& fix : layout_fixes_at(context, site.in_struct)) add(std::move(fix), "refactor.rewrite");
  }
  return offers;
}

/// Whether the `host-mismatch` of `pair` is shown on one of `lines` of the shader's own file.
bool is_reported_on(const protocol::Range& lines, const core::HostPair& pair, const Document& document) {
  if (!pair.host || pair.agrees) return false;
  const std::optional<core::HostComparison::Disagreement> first = compare_with_host(pair).first;
  if (!first) return false;
  const core::SourceRange place = first->range ? first->range : pair.range;
  return is_on_lines(place, *document.facts.front().file, lines) &&
         std::ranges::any_of(core::rules::run_rules(document.facts), [&place](const core::Finding& finding) {
           return finding.rule == core::rules::host_mismatch().name && finding.range == place;
         });
}

/// The comments that state a found pair, or undo it. They change no code, so they need no check.
std::vector<Offer> pairing_offers(const Request& request) {
  const Document& document = request.document;
  const Json& context = request.params.at("context");
  const auto range = request.params.at("range").get<protocol::Range>();
  std::vector<Offer> offers;
  std::vector<core::SourceRange> offered;
  for (const auto& [unit, shader] : std::views::zip(document.units, document.facts)) {
    for (const core::HostPair& pair : shader.host_pairs) {
      if (!pair.is_found() || std::ranges::contains(offered, pair.range)) continue;
      const bool is_fix = is_wanted(context, "quickfix") && is_reported_on(range, pair, document);
      const bool is_rewrite = is_invoked(context) && is_wanted(context, "refactor.rewrite") &&
                              is_on_lines(pair.range, *shader.file, range);
      if (!is_fix && !is_rewrite) continue;
      offered.push_back(pair.range);
      for (core::Fix& fix : pairing_comments(pair, shader, unit.declarations->sources))
        offers.push_back({std::move(fix), is_fix ? "quickfix" : "refactor.rewrite", true});
    }
  }
  return offers;
}

/// If it `may_defer`, those that it cannot decide cheaply stay unchecked.
void check_offers(std::vector<Offer>& offers, const FixSite& site, core::FixProject& project, bool may_defer) {
  if (may_defer) project.limit_tokens(max_tokens_before_resolve);
  std::vector<core::Fix> fixes{std::from_range, offers | std::views::transform(&Offer::fix)};
  check_fixes(fixes, {site.facts, site.unit.declarations.get(), &project}, core::rules::faults_in);
  for (auto&& [offer, fix] : std::views::zip(offers, fixes)) {
    offer.is_checked = !may_defer || !project.has_run_out() || fix.edits || !offer.fix.edits;
    if (offer.is_checked) offer.fix = std::move(fix);
  }
}

/// Gives a checked fix's action its edits, or else the reason why it has none.
void complete_action(Json& action, const core::Fix& fix, const Client& client, const Documents& documents) {
  if (!fix.edits) {
    if (client.shows_disabled_actions) action["disabled"] = {{"reason", refusal_of(fix.edits.error())}};
    return;
  }
  RangeConverter convert{client};
  for (const core::TextEdit& edit : *fix.edits) {
    action["edit"]["changes"][documents.uri_of(edit.range.file->path())].push_back(
        {{"range", convert(edit.range)}, {"newText", edit.text}});
  }
}

std::string text_digest_of(const Request& request) {
  return core::digest_of(request.documents.overlays().at(request.document.path)->text());
}

/// Enough to make the same fixes again, so that the server keeps nothing for actions that are never picked.
Json resolve_data_of(const Request& request) {
  Json context = request.params.at("context");
  context.erase("diagnostics");
  return {{"textDocument", request.params.at("textDocument")},
          {"range", request.params.at("range")},
          {"context", std::move(context)},
          {"digest", text_digest_of(request)}};
}

Json actions_of(const std::vector<Offer>& offers, const Json& resolve_data, const Client& client,
                const Documents& documents) {
  Json actions = Json::array();
  for (const auto& [fix, kind, is_checked] : offers) {
    if (!fix.edits && !client.shows_disabled_actions) continue;
    Json& action = actions.emplace_back(Json{{"title", fix.title}, {"kind", kind}});
    if (is_checked) {
      complete_action(action, fix, client, documents);
    } else {
      action["data"] = resolve_data;
    }
  }
  return actions;
}

/// A client that takes no literals gets commands, and for a fix one that has the server send the edit.
Json as_client_takes(Json actions, const Client& client) {
  if (client.takes_action_literals) return actions;
  Json commands = Json::array();
  for (Json& action : actions) {
    if (action.contains("command")) {
      commands.push_back(std::move(action["command"]));
    } else if (action.contains("edit") && applies_fixes_by_command(client)) {
      const Json parameters{{"label", action["title"]}, {"edit", std::move(action["edit"])}};
      commands.push_back({{"title", action["title"]},
                          {"command", apply_fix_command},
                          {"arguments", Json::array({parameters})}});
    }
  }
  return commands;
}

/// Editors do not show why a resolved action is disabled, so that is also a message.
Json resolved_action(Json action, const core::Fix& fix, const Client& client, const Documents& documents,
                     protocol::Connection& connection) {
  action.erase("edit");
  complete_action(action, fix, client, documents);
  if (!fix.edits)
    show_warning(connection, fmt::format("{} was not done: {}", fix.title, refusal_of(fix.edits.error())));
  return action;
}

}  // namespace

bool applies_fixes_by_command(const Client& client) {
  return !client.takes_action_literals && client.supports("/workspace/applyEdit");
}

void code_actions(const Request& request, const Reply& reply) {
  const Document& document = request.document;
  const Json& context = request.params.at("context");
  if (document.units.empty()) return reply(Json::array());
  const core::Unit& unit = document.units.front();
  const std::shared_ptr<const FixSite> site = fix_site_of(request, request.params);
  const bool wants_choices = is_invoked(context) && is_wanted(context, "source.shadelens");
  // These need no search.
  std::vector<Json> ready = actions_of(pairing_offers(request), nullptr, request.client, request.documents);
  if (wants_choices) ready.append_range(variant_actions(document));
  const bool wants_contexts = wants_choices && unit.borrows_context();
  if (!site && !wants_contexts) return reply(as_client_takes(ready, request.client));

  const Json data = request.client.resolves_edits ? resolve_data_of(request) : Json();
  request.searches.in_fix_project(request.call, &document,
                                  [=, &client = request.client, &documents = request.documents,
                                   uri = document.uri, chosen = request.documents.settings_for(document)](
                                      core::FixProject& project, const std::stop_token& stop) {
                                    std::vector<Offer> offers;
                                    if (site) {
                                      offers = unchecked_offers(*site, project, stop);
                                      check_offers(offers, *site, project, !data.is_null());
                                    }
                                    std::vector<Json> choices;
                                    if (wants_contexts)
                                      choices = context_actions(uri, unit, project.workspace(), chosen, stop);
                                    choices.append_range(ready);
                                    return [&client, &documents, site, data, offers = std::move(offers),
                                            choices = std::move(choices)] {
                                      Json actions = actions_of(offers, data, client, documents);
                                      std::ranges::copy(choices, std::back_inserter(actions));
                                      return as_client_takes(std::move(actions), client);
                                    };
                                  });
}

void resolve_code_action(const Request& request, const Reply& /*reply*/) {
  const Json& data = request.params.at("data");
  const std::shared_ptr<const FixSite> site =
      data.at("digest") == text_digest_of(request) ? fix_site_of(request, data) : nullptr;
  request.searches.in_fix_project(
      request.call, &request.document,
      [site, action = request.params, title = request.params.at("title").get<std::string>(),
       &client = request.client, &documents = request.documents,
       &connection = request.connection](core::FixProject& project, const std::stop_token& stop) {
        std::vector<Offer> offers = site ? unchecked_offers(*site, project, stop) : std::vector<Offer>{};
        std::erase_if(offers, [&title](const Offer& offer) { return offer.fix.title != title; });
        if (!offers.empty()) check_offers(offers, *site, project, false);
        core::Fix fix =
            offers.empty()
                ? core::Fix{title,
                            core::fail("the code has changed since it was offered: ask for the fixes again")}
                : std::move(offers.front().fix);
        return [&client, &documents, &connection, site, action, fix = std::move(fix)] {
          return resolved_action(action, fix, client, documents, connection);
        };
      });
}

}  // namespace server
