#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/interpreter.hpp"

namespace core::flow {
namespace {

constexpr std::size_t max_steps = 200'000;  // for one file
constexpr std::size_t max_nesting = 120;
constexpr std::size_t max_unrolled_steps = 3'000;  // for one loop
constexpr int max_rounds = 6;                      // of a loop whose count is unknown

}  // namespace

Interpreter::Step::Step(Interpreter& interpreter) : interpreter_(&interpreter) {
  ++interpreter.nesting_;
  if (++interpreter.steps_ > max_steps || interpreter.nesting_ > max_nesting) interpreter.gave_up_ = true;
}

void Interpreter::run(const Function& function) {
  memory_.locals = {.is_reachable = true};
  memory_.writer = function.scope.owner;
  open_conditions_ = function.is_conditional ? 1 : 0;
  if (const HostNode body = function.parsed_body()) {
    enter({.snippet = function.syntax.get(), .owner = function.scope.owner}, function.parameters, {}, body);
    return;
  }
  for (const Token& token : function.body) {
    if (token.is_name()) memory_.escape({.root = Place::Root::shared, .path = {Key{token.text}}});
  }
}

void Interpreter::execute(HostNode statement) {
  const Step step{*this};
  const std::string_view kind = statement.kind();
  if (kind == "labeled_statement" && !gave_up_) {
    // Any `goto` may lead here.
    memory_.locals.is_reachable = true;
    memory_.forget_locals();
    return execute(statement.children().back());
  }
  if (gave_up_ || !statement || !memory_.locals.is_reachable) return;
  if (kind == "expression_statement") {
    evaluate(statement.first());
  } else if (kind == "declaration") {
    declare(statement);
  } else if (kind == "enum_specifier") {
    declare_enum(statement);
  } else if (is_one_of(kind, {"else_clause", "init_statement"})) {
    execute(statement.first());
  } else if (is_one_of(kind, {"preproc_if", "preproc_ifdef"})) {
    execute_directive(statement);
  } else if (kind == "return_statement") {
    const Value value = value_of(statement.first());
    frame_.result = frame_.result ? memory_.join(*frame_.result, value) : value;
    jump(frame_.at_return);
  } else if (kind == "break_statement") {
    jump(frame_.at_break);
  } else if (kind == "continue_statement") {
    jump(frame_.at_continue);
  } else if (is_one_of(kind, {"throw_statement", "goto_statement"})) {
    memory_.locals.is_reachable = false;
  } else if (kind.ends_with("_expression")) {
    evaluate(statement);
  } else if (!is_one_of(kind, {"preproc_def", "preproc_function_def", "preproc_call", "struct_specifier",
                               "type_definition", "alias_declaration", "using_declaration",
                               "static_assert_declaration"})) {
    const std::size_t name_count = frame_.names.size();
    const std::size_t variable_count = memory_.variable_count();
    execute_scoped(statement);
    frame_.names.resize(name_count);
    memory_.end_locals(variable_count);
  }
}

void Interpreter::execute_scoped(HostNode statement) {
  const std::string_view kind = statement.kind();
  const HostNode condition = statement.field("condition");
  const HostNode body = statement.field("body");
  if (kind == "compound_statement") {
    for (const HostNode each : statement.children()) execute(each);
  } else if (kind == "if_statement") {
    branch(
        truth_of(condition), [&] { execute(statement.field("consequence")); },
        [&] { execute(statement.field("alternative")); });
  } else if (kind == "for_statement" || kind == "while_statement") {
    execute(statement.field("initializer"));
    loop([&] { return condition ? truth_of(condition) : true; }, body, statement.field("update"));
  } else if (kind == "do_statement") {
    loop([&, is_first = true] mutable { return std::exchange(is_first, false) ? true : truth_of(condition); },
         body, {});
  } else if (kind == "for_range_loop") {
    execute_range_for(statement);
  } else if (kind == "switch_statement") {
    execute_switch(statement);
  } else if (kind == "try_statement") {
    const Locals before = memory_.locals;
    execute(body);
    const Locals after = memory_.locals;
    // A handler starts from any point of the body.
    memory_.locals = before;
    for (const Place& place : places_named_in(body)) {
      if (place.root == Place::Root::local) memory_.forget(place);
    }
    Locals at_end = after;
    const Locals at_throw = memory_.locals;
    for (const HostNode handler : statement.children() | std::views::drop(1)) {
      memory_.locals = at_throw;
      execute(handler.field("body"));
      memory_.join(at_end, memory_.locals);
    }
    memory_.locals = std::move(at_end);
  } else if (kind == "preproc_include") {
    memory_.forget_locals();
  } else {
    give_up_on(statement);
  }
}

void Interpreter::execute_directive(HostNode directive) {
  const HostNode condition = directive.field("condition");
  const HostNode alternative = directive.field("alternative");
  const auto run_lines = [&] {
    for (const HostNode each : directive.children()) {
      if (each != condition && each != alternative && each != directive.field("name")) execute(each);
    }
  };
  if (!directive || directive.kind() == "preproc_else" || condition.text() == "1") return run_lines();
  const Step step{*this};
  if (gave_up_) return;
  if (condition.text() == "0") return execute_directive(alternative);
  ++open_conditions_;
  branch(std::nullopt, run_lines, [&] { execute_directive(alternative); });
  --open_conditions_;
}

void Interpreter::execute_switch(HostNode statement) {
  const HostNode condition = statement.field("condition");
  execute(condition.field("initializer"));
  const std::optional<std::int64_t> chosen = value_of(condition.field("value")).integer();
  const auto number_of = [&](HostNode label) {
    return chosen && label.field("value") ? value_of(label.field("value")).integer() : std::nullopt;
  };
  const std::vector<HostNode> labels = statement.field("body").children();
  const bool is_matched = chosen && std::ranges::contains(labels, chosen, number_of);
  const Locals at_start = memory_.locals;
  const Locals outer_break = std::exchange(frame_.at_break, at_start);
  memory_.locals.is_reachable = false;
  for (const HostNode label : labels) {
    const std::optional<std::int64_t> number = number_of(label);
    if (number ? number == chosen : !is_matched) memory_.join(memory_.locals, at_start);
    if (label.kind() != "case_statement") {
      give_up_on(label);
      continue;
    }
    for (const HostNode each : label.children()) {
      if (each != label.field("value")) execute(each);
    }
  }
  memory_.join(memory_.locals, std::exchange(frame_.at_break, outer_break));
}

void Interpreter::execute_range_for(HostNode statement) {
  execute(statement.field("initializer"));
  const Declared declared = declared_by(statement, statement.field("declarator"));
  const Operand range = evaluate(statement.field("right"));
  if (declared.is_destructured) {
    memory_.escape(range.place);
    declare(statement);
    return loop([] { return std::nullopt; }, statement.field("body"), {});
  }
  const std::size_t first_step = steps_;
  std::int64_t next = 0;
  const auto enter_round = [&] -> std::optional<bool> {
    // Past this many steps `loop` no longer takes one round at a time.
    const bool is_counted = range.value.length && steps_ - first_step < max_unrolled_steps / 2;
    if (is_counted && std::cmp_greater_equal(next, *range.value.length)) return false;
    const Operand now{range.place ? memory_.read(range.place) : range.value, range.place};
    bind(declared, element(now, is_counted ? std::optional{next++} : std::nullopt));
    return is_counted ? std::optional{true} : std::nullopt;
  };
  loop(enter_round, statement.field("body"), {});
}

void Interpreter::jump(Locals& target) {
  memory_.join(target, memory_.locals);
  memory_.locals.is_reachable = false;
}

void Interpreter::branch(std::optional<bool> condition, const Action& then, const Action& otherwise) {
  if (condition) return *condition ? then() : otherwise();
  Locals other = memory_.locals;
  then();
  std::swap(other, memory_.locals);
  otherwise();
  memory_.join(memory_.locals, other);
}

/// Takes one round at a time while `enter` knows that there is another. From then on it merges the rounds,
/// until one more changes nothing.
void Interpreter::loop(const std::function<std::optional<bool>()>& enter, HostNode body, HostNode update) {
  const Locals outer_break = std::exchange(frame_.at_break, {});
  const Locals outer_continue = std::exchange(frame_.at_continue, {});
  const std::size_t first_step = steps_;
  for (int merged = 0; memory_.locals.is_reachable && !gave_up_;) {
    const Locals at_start = memory_.locals;
    const std::size_t variable_count = memory_.variable_count();
    const std::optional<bool> goes_on = enter();
    if (goes_on != true) memory_.join(frame_.at_break, memory_.locals);
    if (goes_on == false) break;
    execute(body);
    memory_.join(memory_.locals, std::exchange(frame_.at_continue, {}));
    if (memory_.locals.is_reachable) evaluate(update);
    memory_.end_locals(variable_count);
    if (merged == 0 && goes_on && steps_ - first_step < max_unrolled_steps) continue;
    memory_.join(memory_.locals, at_start);
    if (++merged > 1 && memory_.locals == at_start) break;
    if (merged >= max_rounds) memory_.forget_locals();
    if (merged > max_rounds) {
      memory_.join(frame_.at_break, memory_.locals);
      break;
    }
  }
  memory_.locals = std::exchange(frame_.at_break, outer_break);
  frame_.at_continue = outer_continue;
}

std::optional<bool> Interpreter::truth_of(HostNode condition) {
  if (condition.kind() == "condition_clause") {
    execute(condition.field("initializer"));
    condition = condition.field("value");
  }
  if (condition.kind() == "declaration") {
    give_up_on(condition.field("value"));
    declare(condition);
    return std::nullopt;
  }
  const Value value = value_of(condition);
  if (value.is(Kind::pointer) && value.place.path.empty()) return true;
  return value.is(Kind::integer) ? std::optional{value.number != 0} : std::nullopt;
}

std::vector<Place> Interpreter::places_named_in(HostNode node) {
  std::vector<Place> places;
  node.walk([&](const HostNode& each) {
    if (!each.kind().ends_with("identifier")) return true;
    const Place local = local_named(each.text());
    add_unique(places, local ? local : Place{.root = Place::Root::shared, .path = {Key{each.text()}}});
    return true;
  });
  return places;
}

void Interpreter::give_up_on(HostNode node) {
  for (const Place& place : places_named_in(node)) memory_.escape(place);
}

}  // namespace core::flow
