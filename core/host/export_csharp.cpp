// C# has no static assertions, so each struct states its size and offsets instead. Until C# 12, which Unity
// lacks, its only inline arrays are of numbers, in one dimension; any other is a struct with a field for each
// element.
#include "core/host/export_csharp.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "core/base/text.hpp"

namespace core {
namespace {

// In the order of Scalar.
constexpr auto csharp_scalars = names("", "sbyte", "byte", "", "short", "ushort", "", "", "int", "uint",
                                      "float", "long", "ulong", "double");

std::string csharp_opening(const std::string& name, Bytes size, bool is_packed) {
  return fmt::format(
      "    [StructLayout(LayoutKind.Explicit, Size = {}{})]\n    public unsafe struct {}\n    {{\n", size,
      is_packed ? ", Pack = 1" : "", name);
}

std::string with_free_name(std::string name, std::set<std::string>& taken) {
  while (!taken.insert(name).second) name += '_';
  return name;
}

class CSharpWriter {
 public:
  explicit CSharpWriter(const ExportPlan& plan) {
    for (const ExportedStruct& exported : plan.structs) type_names_.insert(exported.name);
    for (const ExportedStruct& exported : plan.structs) add_struct(exported);
    if (plan.constants.empty()) return;
    text_ += "\n    public static class Constants\n    {\n";
    for (const auto& [name, value] : plan.constants)
      text_ += fmt::format("        public const {} {} = {};\n",
                           std::in_range<std::int32_t>(value) ? "int" : "uint", name, value);
    text_ += "    }\n";
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_struct(const ExportedStruct& exported) {
    std::set<std::string> taken{std::from_range, exported.fields | std::views::transform(&ExportedField::name)};
    std::string body;
    for (const ExportedField& field : exported.fields) {
      if (field.is_padding) continue;
      // No member may have the name of its struct.
      const std::string name = field.name == exported.name ? with_free_name(field.name, taken) : field.name;
      body += exported_line(
          fmt::format("        [FieldOffset({})] public {};", field.offset, declaration_of(field.type, name)),
          field);
    }
    text_ += fmt::format("\n    {}{}{}    }}\n", exported_comment(exported.remark),
                         csharp_opening(exported.name, exported.size, exported.is_packed), body);
  }

  std::string declaration_of(const ExportedType& type, const std::string& name) {
    std::string element = type.structure;
    if (element.empty()) element = csharp_scalars.at(std::to_underlying(type.scalar));
    if (type.structure.empty() && type.lengths.size() == 1)
      return fmt::format("fixed {} {}[{}]", element, name, type.lengths.front());
    Bytes stride = type.size / std::ranges::fold_left(type.lengths, std::uint64_t{1}, std::multiplies{});
    for (const std::uint64_t length : type.lengths | std::views::reverse) {
      element = array_of(element, stride, length);
      stride *= length;
    }
    return fmt::format("{} {}", element, name);
  }

  /// Gives its name. A long one is made of shorter ones, so that the text stays small.
  std::string array_of(const std::string& element, Bytes stride, std::uint64_t length) {
    constexpr std::uint64_t most_fields = 16;
    if (const auto known = arrays_.find({element, length}); known != arrays_.end()) return known->second;
    std::uint64_t step = 1;
    while (step * most_fields < length) step *= most_fields;
    std::string body;
    for (std::uint64_t at = 0; at < length; at += step) {
      const std::uint64_t count = std::min(step, length - at);
      body += fmt::format("        [FieldOffset({})] private {} e{};\n", at * stride,
                          count == 1 ? element : array_of(element, stride, count), at);
    }
    const std::string name = with_free_name(fmt::format("{}_x{}", element, length), type_names_);
    text_ += fmt::format(R"(
{}{}
        public ref {} this[int index]
        {{
            get
            {{
                if ((uint)index >= {}) throw new System.IndexOutOfRangeException();
                fixed (void* first = &e0) return ref (({}*)first)[index];
            }}
        }}
    }}
)",
                         csharp_opening(name, stride * length, false), body, element, length, element);
    return arrays_[{element, length}] = name;
  }

  std::string text_;
  std::set<std::string> type_names_;
  std::map<std::pair<std::string, std::uint64_t>, std::string> arrays_;
};

}  // namespace

bool is_reserved_in_csharp(std::string_view word) {
  // With the words that no type may have, the members of every struct, and the names that an export uses.
  static const std::vector<std::string_view> words = split(
      "abstract as base bool break byte case catch char checked class const continue decimal default delegate "
      "do "
      "double else enum event explicit extern false finally fixed float for foreach goto if implicit in int "
      "interface "
      "internal is lock long namespace new null object operator out override params private protected public "
      "readonly "
      "ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof "
      "uint "
      "ulong unchecked unsafe ushort using virtual void volatile while async extension file global partial "
      "record "
      "required scoped nint nuint Equals GetHashCode GetType MemberwiseClone ReferenceEquals ToString "
      "Constants "
      "FieldOffset LayoutKind StructLayout System",
      ' ');
  return std::ranges::contains(words, word);
}

std::string csharp_declarations(const ExportPlan& plan, const std::string& scope) {
  return fmt::format(
      "#pragma warning disable CS0169, CS8981\n\nusing System.Runtime.InteropServices;\n\nnamespace "
      "{}\n{{{}}}\n",
      scope, CSharpWriter{plan}.text());
}

}  // namespace core
