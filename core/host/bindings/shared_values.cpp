#include "core/host/bindings/shared_values.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace core::flow {
namespace {

constexpr int max_copies = 4;  // from one field to the next

/// The function in whose brackets the token after `before` stands.
std::string_view enclosing_call(Tokens before) {
  int depth = 0;
  for (std::size_t at = before.size(); at > 1 && !before[at - 1].is(";"); --at) {
    if (before[at - 1].is(")")) ++depth;
    if (before[at - 1].is("(") && depth-- == 0) return before[at - 2].text;
  }
  return {};
}

/// By the tokens alone, which spares the parsing of the many functions that only draw or clean up.
bool may_write(Tokens code, const Place& place) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!code[at].is(place.path.front())) continue;
    const std::string_view call = enclosing_call(code.first(at));
    if (call.starts_with("vkCmd") || call.starts_with("vkDestroy") ||
        is_one_of(call, {"SetGraphicsRootSignature", "SetComputeRootSignature"}))
      continue;
    const bool has_member = at + 3 < code.size() && code[at + 1].is(".");
    if (!has_member) return true;
    const std::string_view member = code[at + 2].text;
    const bool is_other_field = place.path.size() > 1 && member != place.path[1] && !code[at + 3].is("(");
    if (!is_other_field && member != "Get") return true;
  }
  return false;
}

bool starts_path(std::span<const Key> start, std::span<const Key> path) {
  return start.size() <= path.size() &&
         std::ranges::equal(start, path.first(start.size()),
                            [](const Key& a, const Key& b) { return a == b || a == any_index; });
}

/// As `pass.layout = ...` does, in another class, to the field `layout`.
bool writes_from_outside(const SharedWrite& write, const Place& field) {
  if (field.owner.empty() || write.writer == field.owner) return false;
  const std::span<const Key> path = write.place.path;
  return std::ranges::any_of(std::views::iota(1UZ, path.size()), [&](std::size_t at) {
    return path[at] == field.path[0] && starts_path(path.subspan(at), field.path);
  });
}

}  // namespace

void SharedValues::run_once(const Function& function) {
  if (have_run_.insert(&function).second) interpreter_.run(function);
}

bool SharedValues::may_be_written_elsewhere(const Place& place) {
  const std::string_view name = place.path.front();
  const std::vector<const Variable*> variables = program_->variables(*file_, place.owner, {name});
  if (variables.empty()) return true;
  const HostFile* home = &variables.front()->snippet->file();
  if (home == file_ && file_->path().extension().starts_with('c') && !place.owner.empty()) return false;
  const auto writes = [&place](const Function& function) { return may_write(function.body, place); };
  return std::ranges::any_of(program_->index().files(), [&](const HostFile* other) {
    return other != file_ && other->has_name(name) &&
           std::ranges::contains(program_->visible_from(*other), home) &&
           std::ranges::any_of(program_->outline(*other).functions, writes);
  });
}

Value SharedValues::resolved(const Value& value, int depth) {
  if (!value.is(Kind::shared)) return value;
  const Place& place = value.place;
  if (depth > max_copies || std::ranges::contains(place.path, any_index) || may_be_written_elsewhere(place))
    return {};
  const Outline& outline = program_->outline(*file_);
  for (const Macro& macro : outline.macros | std::views::values) {
    if (may_write(macro.body, place)) return {};
  }
  for (const Function& function : outline.functions) {
    if (may_write(function.body, place)) run_once(function);
  }
  std::optional<Value> only;
  for (const SharedWrite& write : interpreter_.shared_writes()) {
    if (writes_from_outside(write, place)) return {};
    const bool is_other_class =
        !place.owner.empty() && !write.place.owner.empty() && write.place.owner != place.owner;
    if (is_other_class || !starts_path(write.place.path, place.path)) continue;
    Value written = write.value;
    for (const Key& key : place.path | std::views::drop(write.place.path.size())) written = written.member(key);
    if (written.integer() == 0) continue;  // no pipeline is made with a null handle
    if (write.place.owner != place.owner || (only && *only != written)) return {};
    only = std::move(written);
  }
  const Value found = resolved(only.value_or(Value{}), depth + 1);
  return found.is_handle() || found.is(Kind::text) ? found : Value{};
}

}  // namespace core::flow
