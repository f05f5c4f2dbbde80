#include "core/host/rust/rust_reader.hpp"

#include "core/host/common/host_answers.hpp"
#include "core/host/rust/rust_layout.hpp"

namespace core {

HostResult read_rust_types(const HostRequest& request) {
  HostInputs files{request, HostLanguage::rust};
  rust::Manifests manifests{files};
  rust::Modules modules{files, manifests};
  const Result<const rust::Scope*> module = modules.module_in(request.source.path);
  std::vector<HostAnswer> answers;
  if (module) {
    std::vector<DeclaredType> declared;
    for (const rust::Item* item : modules.types_in(*(*module)->file)) {
      QualifiedName name = item->scope->name_in_file;
      name.push_back(item->name);
      declared.push_back({name, {item->scope->file, item->identifier}, [&, item] {
                            return rust::layout_of(*item, modules, manifests);
                          }});
    }
    for (const std::string& name : request.types)
      answers.push_back(answer_among(declared, name, *(*module)->file));
  }
  HostResult result = files.result();
  result.answers = std::move(answers);
  result.failure = module.error_or(Error{}).message;
  return result;
}

}  // namespace core
