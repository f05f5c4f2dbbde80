// The declaration parser. Private to core/reader; its parts are the parse_*.cpp files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// Reads declarations and skips function bodies. A `parse_` function that meets something it does not
/// know returns false or null, and `parse_items` resumes at the next likely declaration.
class Parser {
 public:
  explicit Parser(Declarations& out) : out_(&out) {}
  void parse(TokenRange module);
  /// The struct that is defined at `keyword` in a function's body, or null.
  TypeRef parse_local_struct(TokenIndex keyword, const Function& function);

 private:
  /// The struct or block whose members are being read.
  struct Owner {
    std::vector<Field> fields;
    std::string doubt;  // for the next field, or else for the size
    bool is_constant_buffer = false;
    std::string scope;       // that its fields are named from
    SourceRange name_range;  // of a constant buffer
    bool honours_align = false;
    std::optional<Bytes> align;  // that a GLSL block gives to each member
  };

  struct Declarator {
    Field field;
    std::vector<Register> registers;
    std::string semantic;
    TokenRange initializer;
    bool has_effect_annotations = false;
  };

  struct TemplateArgument {
    TypeRef type;
    std::optional<Constant> value;
    std::string text;
  };

  /// Narrows the parser to a stretch of tokens and a scope for as long as it lives.
  class Excursion {
   public:
    Excursion(Parser& parser, TokenRange range, std::string scope);
    ~Excursion();
    Excursion(const Excursion&) = delete;
    Excursion& operator=(const Excursion&) = delete;

   private:
    Parser* parser_;
    Nested nested_;
    TokenRange resume_;
    std::string scope_;
  };

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return out_->token(at_ + ahead < end_ ? at_ + ahead : out_->tokens.size());
  }
  [[nodiscard]] const Token& previous() const { return out_->token(at_ - 1); }
  [[nodiscard]] bool at_end() const { return at_ >= end_; }
  [[nodiscard]] Language language() const { return out_->options().language; }
  [[nodiscard]] bool is_glsl() const { return language() == Language::glsl; }
  [[nodiscard]] bool is_slang() const { return language() == Language::slang; }
  [[nodiscard]] Symbols& symbols() const { return out_->symbols; }

  // parse_items.cpp
  bool accept(std::string_view text);
  std::optional<TokenRange> take_group(std::string_view opener);
  std::optional<std::string> take_qualified_name();
  [[nodiscard]] bool is_doubtful(TokenRange tokens) const;
  [[nodiscard]] std::optional<Constant> evaluate(TokenRange expression) const;
  [[nodiscard]] std::optional<Constant> evaluate_specialized(TokenRange expression) const;
  void parse_items(TokenRange range, std::string scope, Owner* owner);
  void skip_unreadable(TokenIndex start, Owner* owner);
  bool parse_item(Owner* owner);
  std::optional<bool> parse_keyword_item(const Qualifiers& qualifiers, Owner* owner);
  std::optional<bool> parse_slang_item(const Qualifiers& qualifiers, Owner* owner);
  bool parse_property();
  bool parse_namespace(Owner* owner);
  bool parse_alias();
  bool parse_typedef();
  bool parse_template();
  void add_template(TokenRange parameters, TokenIndex name);
  bool skip_statement();
  bool end_statement();

  // parse_qualifiers.cpp
  std::optional<Qualifiers> parse_qualifiers();
  bool parse_layout_qualifiers(Qualifiers& qualifiers);
  bool parse_attributes(Qualifiers& qualifiers);
  [[nodiscard]] bool at_qualifier_keyword() const;
  bool parse_annotations(Declarator& declarator);
  Register parse_register(TokenRange arguments);
  [[nodiscard]] std::optional<Bytes> parse_packoffset(TokenRange arguments) const;

  // parse_effects.cpp
  [[nodiscard]] bool at_effect_item() const;
  bool skip_effect_item();
  bool skip_effect_annotations();

  // parse_types.cpp
  TypeRef parse_type(const Qualifiers& qualifiers);
  TypeRef parse_named_type();
  static TypeRef with_arguments(Type builtin, const std::vector<TemplateArgument>& arguments);
  std::vector<TemplateArgument> parse_template_arguments(TokenRange list);
  TypeRef instantiate(const std::string& name, const StructTemplate& pattern,
                      std::vector<TemplateArgument> arguments);
  TypeRef parse_dimensions(TypeRef element);

  // parse_structs.cpp
  TypeRef parse_struct(const std::string& instance_name = {});
  bool parse_bases(Owner& owner);
  TypeRef parse_members(std::string name, SourceRange name_range, std::string scope, Owner owner);
  TypeRef parse_enum();
  bool parse_constant_buffer(Qualifiers qualifiers);
  bool parse_glsl_block(Qualifiers qualifiers);
  void set_glsl_defaults(const Qualifiers& qualifiers);
  void set_work_group_size(const Qualifiers& qualifiers);

  // parse_declarators.cpp
  bool parse_declarators(const Qualifiers& qualifiers, const TypeRef& type, const SourceRange& specifiers,
                         Owner* owner);
  std::optional<Declarator> parse_declarator(TypeRef type);
  bool parse_slang_variable(const Qualifiers& qualifiers, Owner* owner);
  TokenRange take_initializer();
  bool parse_function(const Qualifiers& qualifiers, TypeRef result);
  void declare(Declarator declarator, const Qualifiers& qualifiers, Owner* owner);
  void declare_constant(const Declarator& declarator, const Qualifiers& qualifiers);
  void specialize(const Declarator& declarator, const Qualifiers& qualifiers);
  [[nodiscard]] std::optional<Constant> setting_for(std::string_view name,
                                                    std::optional<std::uint32_t> id) const;
  void place_by_registers(Field& field, const std::vector<Register>& registers) const;
  void place(Field& field, const Qualifiers& qualifiers, const Owner* owner) const;
  void add_variable(Variable variable);

  Declarations* out_;
  TokenIndex at_ = 0;
  TokenIndex end_ = 0;
  std::string scope_;
  std::size_t depth_ = 0;
  /// Inside a template's definition or instance, where nothing is declared for real.
  bool in_template_ = false;
  bool in_instance_ = false;
};

/// `type`, with that majorness if it is a matrix or an array of them.
TypeRef with_majorness(const TypeRef& type, Majorness majorness);

/// Whether a word can stand before a type, as `const` and `nointerpolation` do.
bool is_qualifier_keyword(std::string_view word, Language language);

/// Whether a word is one of the few that DXC also takes after the type, as in `uint const count`.
bool may_follow_type(std::string_view word);

}  // namespace core
