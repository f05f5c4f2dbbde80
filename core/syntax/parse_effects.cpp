// What is left of Direct3D's effect framework. DXC skips all of it with a warning.
#include "core/base/text.hpp"
#include "core/syntax/parser.hpp"

namespace core {

/// A technique, or a variable whose type only an effect has.
bool Parser::at_effect_item() const {
  if (is_one_of(peek().text, {"technique", "technique10", "technique11", "Technique"}))
    return peek(1).is("{") || is_one_of(peek(2).text, {"{", "<"});
  const bool is_effect_type =
      is_one_of(peek().text, {"texture", "Texture", "pixelshader", "PixelShader", "vertexshader",
                              "VertexShader", "pixelfragment", "vertexfragment", "ComputeShader",
                              "DomainShader", "GeometryShader", "HullShader", "BlendState", "DepthStencilState",
                              "DepthStencilView", "RasterizerState", "RenderTargetView"});
  return is_effect_type && peek(1).is_name() && !peek(2).is("(") && !names_type(peek().text);
}

bool Parser::skip_effect_item(const Mark& from) {
  const TokenIndex start = at_;
  while (!at_end() && !peek().is(";")) {
    if (peek().is("<")) {
      if (!skip_effect_annotations()) return false;
    } else if (take_group("{")) {
      break;
    } else {
      step_over();
    }
  }
  if (!tree_->effect_item) tree_->effect_item = start;
  return finish(from, ignored);
}

/// `< string Label = "Shine"; float Most = 4; >`, at its `<`.
bool Parser::skip_effect_annotations() {
  for (++at_; !accept(">"); ++at_) {
    // Each is a type, a name and a value. Anything else is the code after a `<` that is half typed.
    if (!peek().is_name() || !peek(1).is_name() || !is_one_of(peek(2).text, {"=", "[", ";"})) return false;
    for (; !at_end() && !peek().is(";"); step_over()) {
      if (peek().is(">") && !tree_->effect_item) tree_->effect_item = at_;
    }
    if (at_end()) return false;
  }
  return true;
}

}  // namespace core
