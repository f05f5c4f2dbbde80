// Types that the code, and no declaration, gives to memory. They are found once, as their items are declared.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/memory_use.hpp"
#include "core/sema/symbols.hpp"

namespace core {

enum class Route : std::uint8_t {
  raw_buffer,  // `buffer.Load<T>(offset)`
  address,     // `vk::RawBufferLoad<T>(address)`, or a pointer
  heap,        // `ResourceDescriptorHeap[index]`, where the type is the resource's
};

/// The variable or the function that a use is shown on.
struct Handle {
  std::string name;  // empty for a buffer that could not be traced
  SourceRange name_range;
  SourceRange end;
  std::optional<std::size_t> function;   // among the declarations', when it is local to one
  std::optional<std::size_t> parameter;  // of that function
};

struct IndirectUse {
  Route route = Route::raw_buffer;
  TypeRef type;
  Handle handle;
  SourceRange site;
};

/// What a call such as `TraceRay` passes on.
struct PayloadUse {
  MemoryKind kind = MemoryKind::ray_payload;
  TypeRef type;
  SourceRange variable;
  std::size_t function = 0;
};

struct CodeUses {
  std::vector<SymbolId> templates;  // those that reach memory, so that their instances are worth reading
  std::vector<IndirectUse> indirect;
  std::vector<PayloadUse> payloads;
};

struct Declarations;

/// Adds the uses in the items from `first` on to `declarations.code`.
void find_code_uses(Declarations& declarations, ItemId first);

}  // namespace core
