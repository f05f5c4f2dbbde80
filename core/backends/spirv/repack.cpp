#include "core/backends/spirv/repack.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/backends/spirv/block_layout.hpp"
#include "core/backends/spirv/inner_layout.hpp"
#include "core/backends/spirv/outer_layout.hpp"
#include "core/backends/spirv/repack_note.hpp"
#include "core/backends/spirv/retype.hpp"
#include "core/backends/spirv/struct_names.hpp"
#include "core/base/text.hpp"

namespace core::spirv {
namespace {

using Words = std::vector<std::uint32_t>;

/// The loosest of Vulkan's layouts that a block under `packing` can need. Empty when we cannot pack under it.
std::optional<BlockLayout> layout_implied_by(Packing packing) {
  switch (packing) {
    case Packing::std140: return BlockLayout::standard;
    case Packing::std430: return BlockLayout::uniform_standard;
    case Packing::scalar:
    case Packing::hlsl_cbuffer: return BlockLayout::scalar;
    default: return std::nullopt;
  }
}

std::string spirv_packings() {
  std::set<std::string_view> names;
  for (const PackingChoice& choice : packing_choices()) {
    if (layout_implied_by(choice.packing)) names.insert(choice.name);
  }
  return join(names, ", ");
}

Words byte_swapped(std::span<const std::uint32_t> words) {
  return words | std::views::transform(std::byteswap<std::uint32_t>) | std::ranges::to<Words>();
}

/// A module for OpenGL, or with a fault that only Vulkan minds, can be repacked all the same.
Result<Environment> environment_of(std::span<const std::uint32_t> module) {
  if (module.empty() || module[0] != spv::MagicNumber)
    return fail(
        "the input is not SPIR-V: it does not start with the magic number. Give the .spv that a compiler "
        "wrote");
  if (validate(module, Environment::vulkan)) return Environment::vulkan;
  if (const Result<void> verdict = validate(module, Environment::universal); !verdict)
    return fail("the input is not valid SPIR-V: {}", verdict.error().message);
  return Environment::universal;
}

Result<void> check_supported(const EditableModule& module, const LayoutEdits& edits) {
  const bool has_copies = std::ranges::any_of(edits.types | std::views::values, &TypeEdit::is_copy);
  if (has_copies && std::ranges::contains(module.globals, spv::Op::OpTypeUntypedPointerKHR, &Statement::opcode))
    return fail("it shares a type with another struct, and untyped pointers hide which of them is accessed");
  return {};
}

/// The edited structs that a buffer starts with: blocks, and what physical pointers lead to.
std::set<Id> edited_buffers(const LayoutEdits& edits, const ModuleIndex& module) {
  std::set<Id> buffers;
  for (const Instruction& type : module.globals()) {
    const Id start = is_physical_pointer(type) ? type.operands[1] : type.id;
    const bool is_edited_struct = edits.types.contains(start) && !edits.types.at(start).members.empty();
    if (is_edited_struct && (start != type.id || module.is_block(start))) buffers.insert(start);
  }
  return buffers;
}

Result<Features> features_needed(const Words& result, const std::set<Id>& structs, const LayoutEdits& edits,
                                 const PackingChoice& packing) {
  const Result<ModuleIndex> module = ModuleIndex::parse(result);
  if (!module) return std::unexpected(module.error());
  const EngineTypes types = engine_types(*module, result);

  Features needed;
  for (const Id buffer : edited_buffers(edits, *module)) {
    // A block that only holds the struct has members under a rule of its own.
    const BlockLayout loosest =
        structs.contains(buffer) ? *layout_implied_by(packing.packing) : BlockLayout::scalar;
    const Result<BlockLayout> layout = layout_needed_by(buffer, loosest, *module, types);
    if (!layout && packing.packing == Packing::hlsl_cbuffer) {
      return fail("D3D's packing breaks all of Vulkan's block layouts here, even the scalar one: {}",
                  layout.error().message);
    }
    if (!layout) return fail("the validator rejects the new layout: {}", layout.error().message);
    if (*layout != BlockLayout::standard) needed.insert(feature_for(*layout, buffer, *module));
  }
  return needed;
}

Result<Repacked> repack_valid(std::span<const std::uint32_t> words, const ModuleIndex& index,
                              Environment environment, std::string_view struct_name,
                              const PackingChoice& packing) {
  EditableModule module = EditableModule::parse(words);
  if (std::ranges::contains(module.globals, spv::Op::OpDecorationGroup, &Statement::opcode))
    return fail("the module has decoration groups: run spirv-opt --flatten-decorations on it first");
  const Result<std::set<Id>> structs = structs_named(index, struct_name);
  if (!structs) return std::unexpected(structs.error());

  const EngineTypes types = engine_types(index, words);
  const Result<LayoutEdits> edits =
      lay_out_structs(*structs, packing, index, types, module).and_then([&](LayoutEdits inner) {
        return make_room(std::move(inner), index, types);
      });
  const Result<void> rewritten = edits.and_then([&](const LayoutEdits& all) {
    apply(all, module);
    return check_supported(module, all).and_then([&] { return retype(module, all, index); });
  });
  if (!rewritten) return fail("cannot repack '{}': {}", struct_name, rewritten.error().message);

  Words result = module.words();
  if (const Result<void> verdict = validate(result, environment); !verdict)
    return fail("cannot repack '{}': the result would not be valid: {}", struct_name, verdict.error().message);
  const Result<Features> needed = features_needed(result, *structs, *edits, packing);
  if (!needed) return fail("cannot repack '{}': {}", struct_name, needed.error().message);
  return Repacked{std::move(result), repack_note(*structs, *edits, *needed, index, module)};
}

}  // namespace

Result<Repacked> repack(std::span<const std::uint32_t> module, std::string_view struct_name,
                        const PackingChoice& packing) {
  if (!layout_implied_by(packing.packing))
    return fail("SPIR-V cannot be packed under {}: choose one of {}", packing.name, spirv_packings());
  // SPIR-V may be stored in either byte order. The result keeps that of the input.
  if (!module.empty() && module[0] == std::byteswap(spv::MagicNumber)) {
    return repack(byte_swapped(module), struct_name, packing).transform([](Repacked repacked) {
      return Repacked{byte_swapped(repacked.words), std::move(repacked.note)};
    });
  }
  const Result<Environment> environment = environment_of(module);
  if (!environment) return std::unexpected(environment.error());
  return ModuleIndex::parse(module).and_then([&](const ModuleIndex& index) {
    return repack_valid(module, index, *environment, struct_name, packing);
  });
}

}  // namespace core::spirv
