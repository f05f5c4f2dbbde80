// Walks one item, declares its locals, and gives each name its symbol and each expression its type. It is
// private to core/sema; its parts are the check_*.cpp files.
#pragma once

#include "core/sema/body.hpp"
#include "core/sema/overloads.hpp"
#include "core/sema/resolver.hpp"

namespace core {

class Checker {
 public:
  /// `bindings` are empty but for an instance of a template.
  static std::unique_ptr<Body> check(const Declarations& source, const Item& item, const Bindings& bindings);

 private:
  using enum SyntaxKind;

  /// Puts the checker in a scope for as long as it lives.
  class InScope {
   public:
    InScope(Checker& checker, ScopeId scope)
        : context_(&checker.context_), outer_(std::exchange(context_->scope, scope)) {}
    /// A new one for locals.
    explicit InScope(Checker& checker)
        : InScope(checker, checker.symbols().add(Scope{ScopeKind::local, checker.context_.scope})) {}
    ~InScope() { context_->scope = outer_; }
    InScope(const InScope&) = delete;
    InScope& operator=(const InScope&) = delete;

   private:
    Context* context_;
    ScopeId outer_;
  };

  Checker(const Declarations& source, Body& body, Context context);
  [[nodiscard]] SymbolTable& symbols() const { return body_->symbols_; }
  [[nodiscard]] const Dialect& dialect() const { return resolver_.dialect(); }
  /// Whether the Declarer has seen it, and made items of its members.
  [[nodiscard]] bool is_outside_body(SyntaxNode node) const {
    return node.tree() == body_->declaration_.tree();
  }

  // check_declarations.cpp
  void visit(SyntaxNode node);
  void visit_children(SyntaxNode node);
  void visit_branches(SyntaxNode node);
  void visit_declared(SyntaxNode node);
  void visit_function(SyntaxNode node);
  void visit_parameters(SyntaxNode list, bool is_in_item);
  void visit_local_variables(SyntaxNode node);
  void visit_error(SyntaxNode node);
  void note_declaration(SyntaxNode node, SymbolId symbol);

  // check_names.cpp
  Ty record_type(SyntaxNode node, Ty type);
  Ty visit_type(SyntaxNode node);
  Meaning visit_named(SyntaxNode node, Wanted wanted);
  Meaning visit_member(SyntaxNode node, Wanted wanted);
  Meaning visit_segment(const Meaning* qualifier, SyntaxNode node, Wanted wanted);
  void note_reference(SyntaxNode node, const Meaning& meaning);
  Ty type_of(const Meaning& meaning);

  // check_expressions.cpp
  Ty visit_expression(SyntaxNode node);
  Ty infer(SyntaxNode node);
  Ty infer_unary(SyntaxNode node);
  Ty infer_binary(SyntaxNode node);
  bool names_array_type(SyntaxNode node);
  Ty infer_index(SyntaxNode node);
  Ty infer_call(SyntaxNode node);
  void add_from_namespaces_of(std::span<const Ty> arguments, std::string_view word,
                              std::vector<Found>& candidates);
  Ty call_named(SyntaxNode callee, const Meaning& meaning, std::span<const Ty> arguments,
                std::size_t reference);
  Ty call_operator(std::string_view op, const Ty& object, std::span<const Ty> operands);
  Ty result_of(std::span<const Callee> callees);
  std::vector<Ty> visit_each(std::span<const SyntaxNode> expressions);

  Body* body_;
  TokenBudget budget_;
  Resolver resolver_;
  Context context_;
};

}  // namespace core
