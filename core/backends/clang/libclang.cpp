#include "core/backends/clang/libclang.hpp"

namespace core::clang {
namespace {

Visit collect(Cursor member, void* list) {
  static_cast<std::vector<Cursor>*>(list)->push_back(member);
  return Visit::next;
}

}  // namespace

Result<Library> bind_library(ClangInstallation installation) {
  Library library{.installation = std::move(installation)};
  std::string missing;
  const auto bind = [&]<class Function>(Function& function, const std::string& name) {
    function = reinterpret_cast<Function>(library.installation.find_symbol("clang_" + name));
    if (function == nullptr && missing.empty()) missing = name;
  };
  bind(library.text_of, "getCString");
  bind(library.dispose_string, "disposeString");
  bind(library.create_index, "createIndex");
  bind(library.parse, "parseTranslationUnit2FullArgv");
  bind(library.dispose_unit, "disposeTranslationUnit");
  bind(library.cursor_of_unit, "getTranslationUnitCursor");
  bind(library.visit_inclusions, "getInclusions");
  bind(library.name_of_file, "getFileName");
  bind(library.contents_of_file, "getFileContents");
  bind(library.skipped_ranges, "getSkippedRanges");
  bind(library.dispose_ranges, "disposeSourceRangeList");
  bind(library.count_diagnostics, "getNumDiagnostics");
  bind(library.diagnostic, "getDiagnostic");
  bind(library.severity_of, "getDiagnosticSeverity");
  bind(library.message_of, "getDiagnosticSpelling");
  bind(library.location_of_diagnostic, "getDiagnosticLocation");
  bind(library.expansion_of, "getExpansionLocation");
  bind(library.is_in_system_header, "Location_isInSystemHeader");
  bind(library.start_of, "getRangeStart");
  bind(library.end_of, "getRangeEnd");
  bind(library.visit_children, "visitChildren");
  bind(library.name_of, "getCursorSpelling");
  bind(library.location_of, "getCursorLocation");
  bind(library.extent_of, "getCursorExtent");
  bind(library.parent_of, "getCursorSemanticParent");
  bind(library.referenced_by, "getCursorReferenced");
  bind(library.is_definition, "isCursorDefinition");
  bind(library.is_invalid, "isInvalidDeclaration");
  bind(library.is_bit_field, "Cursor_isBitField");
  bind(library.bit_width_of, "getFieldDeclBitWidth");
  bind(library.bit_offset_of_field, "Cursor_getOffsetOfField");
  bind(library.type_of, "getCursorType");
  bind(library.canonical, "getCanonicalType");
  bind(library.name_of_type, "getTypeSpelling");
  bind(library.declaration_of, "getTypeDeclaration");
  bind(library.element_of, "getElementType");
  bind(library.length_of, "getNumElements");
  bind(library.size_of, "Type_getSizeOf");
  bind(library.visit_fields, "Type_visitFields");
  if (!missing.empty())
    return fail("the library is not libclang, or is too old: it lacks clang_{}. Name a newer one", missing);
  bind(library.visit_bases, "visitCXXBaseClasses");
  bind(library.bit_offset_of_base, "getOffsetOfBase");

  return library;
}

std::string Library::take(String string) const {
  const char* characters = text_of(string);
  std::string text = characters != nullptr ? characters : "";
  dispose_string(string);
  return text;
}

Place Library::place_of(Location location) const {
  Place place;
  expansion_of(location, &place.file, &place.line, nullptr, &place.offset);
  return place;
}

std::vector<Cursor> Library::children_of(Cursor parent) const {
  std::vector<Cursor> all;
  visit_children(parent, [](Cursor child, Cursor, void* list) { return collect(child, list); }, &all);
  return all;
}

std::vector<Cursor> Library::fields_of(Type record) const {
  std::vector<Cursor> all;
  visit_fields(record, collect, &all);
  return all;
}

std::vector<Cursor> Library::bases_of(Type record) const {
  std::vector<Cursor> all;
  if (visit_bases != nullptr) {
    visit_bases(record, collect, &all);
    return all;
  }
  all = children_of(declaration_of(record));
  std::erase_if(all, [](const Cursor& child) { return child.kind != CursorKind::base; });
  return all;
}

}  // namespace core::clang
