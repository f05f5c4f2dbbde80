// An abstract interpreter for the C++ that creates pipelines.
//
// It runs a function with unknown arguments, and knows integers, strings, structs, arrays, pointers and the
// handles of layouts. It takes both sides of a branch or an #if that it cannot decide, and keeps what they
// agree on. It steps into a function that bears on layouts. Any other code may change all that it can reach,
// which then is unknown. Each time that a pipeline is created it notes the struct as it is then.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "core/host/bindings/memory.hpp"
#include "core/host/bindings/program.hpp"

namespace core::flow {

enum class PipelineKind : std::uint8_t { vulkan_graphics, vulkan_compute, vulkan_ray_tracing, d3d12 };

struct CreatedPipeline {
  PipelineKind kind{};
  Value description;
  SourceRange call;
  bool is_conditional = false;  // under an #if
};

/// What an expression gives, and where that is if it can be assigned to.
struct Operand {
  Value value;
  Place place;

  /// An array becomes a pointer.
  [[nodiscard]] Value decayed() const;
};

using Arguments = std::span<const Operand>;

class Interpreter {
 public:
  explicit Interpreter(Program& program) : program_(&program) {}

  void run(const Function& function);

  [[nodiscard]] const std::vector<CreatedPipeline>& pipelines() const { return pipelines_; }
  [[nodiscard]] const std::vector<SharedWrite>& shared_writes() const { return memory_.shared_writes; }
  /// The code was too long or too deep, so that nothing that was found can be trusted.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  struct Frame {
    const Snippet* snippet = nullptr;
    std::string_view owner;
    Names names;
    Locals at_return;
    std::optional<Value> result;
    Locals at_break;
    Locals at_continue;
  };

  /// Counts a step, and a level of nesting while it lives.
  class Step {
   public:
    explicit Step(Interpreter& interpreter);
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;
    ~Step() { --interpreter_->nesting_; }

   private:
    Interpreter* interpreter_;
  };

  using Action = std::function<void()>;

  // statements.cpp
  void execute(HostNode statement);
  void execute_scoped(HostNode statement);
  void execute_directive(HostNode directive);
  void execute_switch(HostNode statement);
  void execute_range_for(HostNode statement);
  void jump(Locals& target);
  void branch(std::optional<bool> condition, const Action& then, const Action& otherwise);
  void loop(const std::function<std::optional<bool>()>& enter, HostNode body, HostNode update);
  std::optional<bool> truth_of(HostNode condition);
  std::vector<Place> places_named_in(HostNode node);
  void give_up_on(HostNode node);

  // declarations.cpp
  void declare(HostNode declaration);
  void declare_enum(HostNode specifier);
  Value initial_value(const Declared& declared);
  Value as_array(Value value, const Declared& declared);
  void bind(const Declared& declared, const Operand& operand);
  Value construct(std::string_view type, Arguments arguments);
  Value converted(Value value, std::string_view type);
  Value converted_for(Value value, const Place& place);
  std::optional<std::size_t> length_in(std::string_view type);
  Place local_named(std::string_view name);
  Operand named(Name name);
  Operand constant(const Variable& variable);
  std::optional<Operand> expanded(std::string_view name);

  // expressions.cpp
  Operand evaluate(HostNode expression);
  Value value_of(HostNode expression) { return evaluate(expression).decayed(); }
  Value evaluate_rvalue(HostNode expression);
  Operand dereferenced(const Value& pointer);
  Operand element(const Operand& array, std::optional<std::int64_t> index);
  Operand evaluate_field(HostNode expression);
  Operand assign(HostNode expression);
  Value update(HostNode expression);
  Value evaluate_binary(HostNode expression);
  Value evaluate_conditional(HostNode expression);
  Value evaluate_braces(HostNode list);
  Value evaluate_lambda(HostNode lambda);

  // calls.cpp
  Operand call(HostNode expression);
  std::vector<Operand> arguments_in(HostNode list);
  Operand call_method(HostNode function, Arguments arguments, const SourceRange& site);
  std::optional<Operand> call_container(const Operand& object, std::string_view method, Arguments arguments);
  std::optional<Value> call_library(Name name, Arguments arguments);
  Value call_macro(std::span<const Macro* const> macros, HostNode list);
  void forget_named_by(const Macro& macro);
  void forget_named_by(const Macro& macro, std::set<const Macro*>& seen);
  Value call_function(Name name, Arguments arguments);
  Value enter(Frame frame, std::span<const Declared> parameters, Arguments arguments, HostNode body);
  Value call_unknown(Arguments arguments, std::span<const Callee> callees = {});

  // api_calls.cpp
  bool call_vulkan(std::string_view name, Arguments arguments, const SourceRange& site);
  bool call_d3d12(std::string_view name, Arguments arguments, const SourceRange& site);
  void create(Kind kind, const Operand& description, const Operand& out, const SourceRange& site);
  void store(const Operand& out, Value value);

  [[nodiscard]] const HostFile& file() const { return frame_.snippet->file(); }

  Program* program_;
  Memory memory_;
  Frame frame_;
  std::map<const Variable*, Place> constants_;
  std::vector<CreatedPipeline> pipelines_;
  std::vector<const Macro*> open_macros_;
  std::size_t steps_ = 0;
  std::size_t nesting_ = 0;
  std::size_t open_calls_ = 0;
  std::size_t open_conditions_ = 0;  // of the preprocessor
  bool gave_up_ = false;
};

}  // namespace core::flow
