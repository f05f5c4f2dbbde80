// What an export declares, apart from the language that it is written in. Private to core/host.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/model/facts.hpp"

namespace core {

/// A scalar or a struct, in any number of array dimensions.
struct ExportedType {
  Scalar scalar = Scalar::uint8;       // one that every host language has
  std::string structure;               // if not empty, in place of `scalar`
  std::vector<std::uint64_t> lengths;  // outermost first
  Bytes size = 0;
  Bytes alignment = 1;
};

struct ExportedField {
  std::string name;
  ExportedType type;
  Bytes offset = 0;
  std::string remark;
  bool is_padding = false;

  bool operator==(const ExportedField& other) const {
    return name == other.name && offset == other.offset && remark == other.remark &&
           type.structure == other.type.structure && type.lengths == other.type.lengths;
  }
};

/// Its fields leave no byte out.
struct ExportedStruct {
  std::string name;
  std::string shader_name;  // of the struct or the block that it stands for
  std::string remark;
  std::vector<ExportedField> fields;
  Bytes size = 0;
  bool is_packed = false;  // C's alignment would move a field or add to the size
};

struct ExportedConstant {
  std::string name;
  std::uint64_t value = 0;
};

/// Names are identifiers, and distinct within their scope.
struct ExportPlan {
  std::vector<ExportedStruct> structs;  // each after those that it holds
  std::vector<ExportedConstant> constants;
  std::vector<std::string> omissions;
};

/// Whether the language keeps a word for itself.
using IsReserved = bool (*)(std::string_view word);

ExportPlan plan_export(const ShaderFacts& shader, IsReserved is_reserved);

std::string as_identifier(std::string_view name, IsReserved is_reserved);

/// A whole line. Nothing in `text` can end the comment, or continue it on the next line.
std::string exported_comment(std::string text);
/// `code`, with the field's remark.
std::string exported_line(const std::string& code, const ExportedField& field);

}  // namespace core
