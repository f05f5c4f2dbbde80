#include "core/host/common/sized_type.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"

namespace core {
namespace {

Bytes next_multiple(Bytes size, Bytes alignment) { return (size + alignment - 1) / alignment * alignment; }

std::unexpected<Error> beyond_any_buffer() { return fail("it is larger than 4 GiB, which no buffer can be"); }

}  // namespace

SizedType sized_scalar(HostKind kind, Bytes size) { return {{.kind = kind, .size = size}, size}; }

SizedType sized_vector(const SizedType& component, std::string_view letters) {
  SizedType vector{.alignment = component.alignment};
  for (const char letter : letters) {
    HostType& member = vector.type.children.emplace_back(component.type);
    member.name = std::string{letter};
    member.offset = vector.type.size;
    vector.type.size += member.size;
  }
  return vector;
}

Result<SizedType> sized_array(SizedType element, std::uint64_t length) {
  const Bytes stride = next_multiple(element.type.size, element.alignment);
  if (stride > 0 && length > limits::buffer_bytes / stride) return beyond_any_buffer();
  SizedType array{{.kind = HostKind::array, .size = stride * length, .length = length, .stride = stride},
                  element.alignment};
  array.type.children.push_back(std::move(element.type));
  return array;
}

SizedType aligned_to(SizedType type, Bytes alignment) {
  type.alignment = std::max(type.alignment, alignment);
  const Bytes size = next_multiple(type.type.size, type.alignment);
  // An array has no bytes but those of its elements.
  if (size != type.type.size && type.type.kind == HostKind::array) type.type = {.children = {type.type}};
  type.type.size = size;
  return type;
}

SizedType spelled_as(SizedType type, const HostNode& written) {
  type.type.type_name = excerpt_of(written);
  return type;
}

SizedType declared_at(SizedType type, std::string_view plain_name, const HostSyntax& name) {
  type.type.name = plain_name;
  type.type.path = name.file->path;
  type.type.position = name.node.begin();
  return type;
}

void RecordBuilder::add(SizedType member, std::optional<Bytes> offset, Bytes room) {
  const Bytes alignment = std::min(member.alignment, pack_.value_or(member.alignment));
  record_.alignment = std::max(record_.alignment, alignment);
  member.type.offset = offset.value_or(next_multiple(end_, alignment));
  end_ = std::max(end_, member.type.offset + std::max(member.type.size, room));
  // One with no bytes would pass for an unsized array.
  if (member.type.size > 0 || member.type.is_serialized)
    record_.type.children.push_back(std::move(member.type));
}

Result<SizedType> RecordBuilder::finish(Bytes least_alignment) && {
  if (end_ > limits::buffer_bytes) return beyond_any_buffer();
  record_.type.size = end_;
  return aligned_to(std::move(record_), least_alignment);
}

std::string excerpt_of(const HostNode& node) {
  constexpr std::size_t longest = 80;
  std::string line;
  std::string_view rest = node.text();
  for (; !rest.empty() && line.size() < longest; rest.remove_prefix(character_size(rest))) {
    const bool is_blank = static_cast<unsigned char>(rest.front()) <= ' ';
    if (!is_blank || !line.ends_with(' ')) line += is_blank ? " " : rest.substr(0, character_size(rest));
  }
  return rest.empty() ? line : line + "...";
}

}  // namespace core
