#include "core/host/bindings/program.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/enum_names.hpp"

namespace core::flow {
namespace {

bool is_in(const Scope& scope, Name name) {
  return name.qualifier.empty() || std::ranges::contains(scope.names, name.qualifier);
}

bool is_same_overload(const Function& one, const Function& other) {
  const auto innermost = [](const Scope& scope) { return scope.names.empty() ? "" : scope.names.back(); };
  const auto is_alike = [](const Declared& a, const Declared& b) {
    return a.type == b.type && a.is_pointer == b.is_pointer && a.is_reference == b.is_reference;
  };
  return one.declared.name == other.declared.name && innermost(one.scope) == innermost(other.scope) &&
         std::ranges::equal(one.parameters, other.parameters, is_alike);
}

}  // namespace

Name name_in(HostNode node) {
  Name name;
  for (; node.kind() == "qualified_identifier"; node = node.field("name"))
    name.qualifier = node.field("scope").text();
  name.text = (node.kind().starts_with("template_") ? node.field("name") : node).text();
  return name;
}

bool bears_on_layouts(std::string_view code) {
  static constexpr auto parts =
      names("DescriptorSetLayout", "PipelineLayout", "PushConstantRange", "PipelineCreateInfo", "ShaderStage",
            "ROOT_", "RootSignature", "DESCRIPTOR_RANGE", "STATIC_SAMPLER", "PIPELINE_STATE");
  return std::ranges::any_of(parts, [code](std::string_view part) { return code.contains(part); });
}

const Outline& Program::outline(const HostFile& file) {
  const auto found = outlines_.find(&file);
  return found != outlines_.end() ? found->second : outlines_.emplace(&file, outline_of(file)).first->second;
}

const std::vector<const HostFile*>& Program::visible_from(const HostFile& file) {
  std::vector<const HostFile*>& files = visible_[&file];
  if (files.empty()) {
    files.push_back(&file);
    files.append_range(index_->included_by(file));
  }
  return files;
}

std::vector<const Macro*> Program::macros(const HostFile& from, std::string_view name) {
  std::vector<const Macro*> found;
  for (const HostFile* file : visible_from(from)) {
    if (!file->has_name(name)) continue;
    for (auto [each, end] = outline(*file).macros.equal_range(name); each != end; ++each)
      found.push_back(&each->second);
  }
  return found;
}

std::vector<const Variable*> Program::variables(const HostFile& from, std::string_view owner, Name name) {
  std::vector<const Variable*> found;
  for (const HostFile* file : visible_from(from)) {
    if (!file->has_name(name.text)) continue;
    for (auto [each, end] = outline(*file).variables.equal_range(name.text); each != end; ++each) {
      if (is_in(each->second.scope, name)) found.push_back(&each->second);
    }
  }
  const auto is_foreign = [owner](const Variable* each) { return each->scope.owner != owner; };
  if (!std::ranges::all_of(found, is_foreign)) std::erase_if(found, is_foreign);
  return found;
}

std::vector<Callee> Program::callees(const HostFile& from, Name name) {
  std::vector<Callee> found;
  for (const HostFile* file : visible_from(from)) {
    if (!file->has_name(name.text)) continue;
    for (const Function& function : outline(*file).functions) {
      if (function.declared.name != name.text || !is_in(function.scope, name)) continue;
      const bool has_body = !function.body.empty();
      auto same = std::ranges::find_if(found, [&](const Callee& each) {
        return is_same_overload(*each.declaration, function) && (!has_body || each.definition == nullptr);
      });
      if (same == found.end()) same = found.insert(same, {&function});
      (has_body ? same->definition : same->declaration) = &function;
    }
  }
  for (auto& [declaration, definition] : found) {
    if (bears_on_layouts(declaration->signature) || declaration->signature.contains("constexpr")) {
      if (definition == nullptr) definition = definition_beside(*declaration);
    } else if (definition != nullptr && !bears_on_layouts(definition->body_text())) {
      definition = nullptr;
    }
  }
  return found;
}

/// In a file that is named as the header is.
const Function* Program::definition_beside(const Function& declaration) {
  const Path& header = declaration.head->file().path();
  for (const std::string_view extension : {"cpp", "cc", "cxx", "c"}) {
    const HostFile* file = index_->file_at(header.parent() / fmt::format("{}.{}", header.stem(), extension));
    if (file == nullptr) continue;
    for (const Function& function : outline(*file).functions) {
      if (!function.body.empty() && is_same_overload(function, declaration)) return &function;
    }
  }
  return nullptr;
}

}  // namespace core::flow
