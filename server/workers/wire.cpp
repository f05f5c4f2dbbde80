#include "server/workers/wire.hpp"

#include <nlohmann/json.hpp>

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional{in.get<T>()};
  }
};

namespace core {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileText, path, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Import, name, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Define, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EntryPoint, name, stage)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VirtualRoot, prefix, folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GuessedInclude, name, includer, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchPaths, folders, virtual_roots, guesses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RegisterShift, register_class, space, amount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GlslVersion, number, es, compatibility)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Conventions, shifts, vulkan_layout, majorness, native_16_bit, hlsl_compiler,
                                   shader_model, spirv_version, hlsl_version, slang_version, glsl_version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DxcChoice::Include, includer, offset, written, path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DxcChoice, executable, stamp, root_signature_macro, flags, includes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileRequest, language, target, goal, listing, path, unsaved, sources,
                                   imports, is_being_edited, search, preamble, conventions, defines,
                                   entry_points, dxc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompilerMessage, kind, code, text, path, line, column, subject,
                                   involves_builtin)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompiledType, member_name, type_name, kind, scalar, rows, columns, row_major,
                                   length, offset, size, stride, children)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, slot_class, space, index, count, automatic, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompiledResource, name, type_name, kind, entry_point, slot, contents, used)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Access, resource, mode, function, path, line, indices, nonuniform,
                                   first_invocation, index_varies, varies_with, may_be_uniform, index_path,
                                   index_line, is_array_length, is_whole_array)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(EntryUsage, name, stage, resources, accesses, is_traced)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageFormat, resource, format, scalar)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AssemblyPlace, line, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AssemblyId, name, number, definition, uses, resource, struct_name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DisassemblyLine, text, path, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Disassembly, lines)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompileResult, messages, resources, usage, formats, ids, listing,
                                   checked_imports, has_crashed, files_read, is_from_dxc)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostType, name, type_name, kind, offset, size, length, stride, is_bit_field,
                                   path, position, children)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostSource, path, root, compile_commands, flags, libclang)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostRequest, source, types)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostAnswer, name, type, why_unknown, is_absent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileStamp, path, state)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HostResult, answers, failure, lacks_libclang, flags_origin, stamps)

}  // namespace core

namespace server {
namespace {

using Json = nlohmann::json;

// MessagePack, unlike JSON text, carries bytes that are not UTF-8.
std::string to_bytes(const Json& value) {
  std::string bytes;
  Json::to_msgpack(value, bytes);
  return bytes;
}

template <class T>
core::Result<T> from_bytes(const std::string& bytes) {
  try {
    return Json::from_msgpack(bytes).get<T>();
  } catch (const Json::exception& error) {
    return core::fail("a worker's message is malformed: {}", error.what());
  }
}

}  // namespace

std::string encode(const core::CompileRequest& request) { return to_bytes(request); }
std::string encode(const core::CompileResult& result) { return to_bytes(result); }
std::string encode(const core::HostRequest& request) { return to_bytes(request); }
std::string encode(const core::HostResult& result) { return to_bytes(result); }

core::Result<core::HostRequest> decode_host_request(const std::string& bytes) {
  return from_bytes<core::HostRequest>(bytes);
}

core::Result<core::HostResult> decode_host_result(const std::string& bytes) {
  return from_bytes<core::HostResult>(bytes);
}

core::Result<core::CompileRequest> decode_request(const std::string& bytes) {
  return from_bytes<core::CompileRequest>(bytes);
}
core::Result<core::CompileResult> decode_result(const std::string& bytes) {
  return from_bytes<core::CompileResult>(bytes);
}

}  // namespace server
