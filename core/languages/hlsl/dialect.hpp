#pragma once

#include "core/sema/dialect.hpp"

namespace core {

/// Slang's is derived from it.
class HlslDialect : public Dialect {
 public:
  using Dialect::Dialect;

  [[nodiscard]] BuiltinType builtin_type(std::string_view name, const ReadOptions& options) const override;
  [[nodiscard]] std::string name_of(Component component, Shape shape) const override;
  [[nodiscard]] std::vector<std::string_view> builtin_texts() const override;
  void place(Field& field, const FieldSite& site) const override;
  [[nodiscard]] bool may_take_bytes(const Field& resource, const ReadOptions& options) const override;
  [[nodiscard]] bool needs_16_bit_types(Tokens tokens) const override;

 protected:
  /// Whether DXC's back end for DXIL decides where things go.
  [[nodiscard]] virtual bool is_dxil(const ReadOptions& options) const;
};

const Dialect& hlsl_dialect();

}  // namespace core
