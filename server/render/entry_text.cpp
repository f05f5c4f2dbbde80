#include "server/render/entry_text.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/bindings/root_signatures.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

using core::RootParameter;

std::string parameter_text(const RootParameter& parameter) {
  return parameter.visibility == core::Visibility::all
             ? parameter.text + ", visible to all stages"
             : fmt::format("{}, visible to the {} stage", parameter.text, name_of(parameter.visibility));
}

std::string fill_text(const RootParameter* parameter, const core::Resource& resource) {
  if (parameter == nullptr || parameter->kind != core::RootKind::constants || !resource.layout ||
      !resource.layout->size)
    return {};
  return fmt::format("{} of {} bytes", *resource.layout->size, parameter->bytes());
}

std::string memory_text(const core::MemoryUse& memory) {
  if (!memory.size) return fmt::format("{}: unknown, because {}", name_of(memory.kind), memory.note);
  std::string text = fmt::format("{}: {}", name_of(memory.kind), counted(*memory.size, "byte"));
  if (!memory.note.empty()) text += ", " + memory.note;
  return memory.limit ? fmt::format("{}; {} {}", text, memory.limit_origin, *memory.limit) : text;
}

}  // namespace

std::vector<std::string> root_lines(const core::ShaderFacts& shader, const core::Resource& resource) {
  std::vector<std::string> lines;
  std::vector<core::RootBinding> bindings = root_bindings(shader, resource);
  // Before any code uses it, say what it would be given.
  for (const core::EntryUse& use : shader.uses) {
    if (resource.used != false || !use.root_signature) continue;
    if (const RootParameter* parameter = use.root_signature->parameter_of(resource.slot, shader.stage_of(use)))
      bindings.push_back({&use, parameter});
  }
  for (const auto& [use, parameter] : bindings) {
    if (parameter == nullptr) {
      lines.push_back(fmt::format("the root signature of {} does not give it to that stage", use->name));
      continue;
    }
    std::string line = parameter_text(*parameter);
    if (parameter->index) line = fmt::format("root parameter {}, {}", *parameter->index, line);
    if (const std::string fill = fill_text(parameter, resource); !fill.empty()) line += ": " + fill;
    lines.push_back(shader.uses.size() > 1 ? fmt::format("for {}, {}", use->name, line) : line);
  }
  return lines;
}

std::string root_constants_text(const core::ShaderFacts& shader, const core::Resource& resource) {
  std::vector<std::string> texts;
  if (resource.kind != core::ResourceKind::uniform_buffer) return {};
  for (const core::RootBinding& binding : root_bindings(shader, resource)) {
    if (std::string fill = fill_text(binding.parameter, resource); !fill.empty())
      core::add_unique(texts, std::move(fill));
  }
  return core::join(texts, " | ");
}

std::vector<std::string> size_lines(const core::EntryUse& use) {
  std::vector<std::string> lines;
  if (use.root_signature)
    lines.push_back(fmt::format("root signature: {} of {} DWORDs", use.root_signature->cost(),
                                core::RootSignature::max_cost));
  for (const core::MemoryUse& memory : use.memory) lines.push_back(memory_text(memory));
  return lines;
}

std::vector<std::string> parameter_lines(const core::RootSignature& signature) {
  std::vector<std::string> lines;
  for (const RootParameter& parameter : signature.parameters) {
    lines.push_back(parameter.index ? fmt::format("{}: {}, {}", *parameter.index, parameter_text(parameter),
                                                  counted(parameter.cost, "DWORD"))
                                    : parameter_text(parameter));
  }
  return lines;
}

}  // namespace server
