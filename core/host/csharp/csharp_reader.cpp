#include "core/host/csharp/csharp_reader.hpp"

#include <set>

#include "core/host/csharp/csharp_layout.hpp"

namespace core {

HostResult read_csharp_types(const HostRequest& request) {
  HostInputs files{request, HostLanguage::csharp};
  const Result<const ParsedHost*> file = files.parse(request.source.path);
  std::vector<HostAnswer> answers;
  if (file) {
    csharp::Names names{files, **file, request.source.root};
    std::vector<DeclaredType> declared;
    std::set<QualifiedName> partial;
    for (const csharp::Declaration* type : names.types_in(**file)) {
      if (csharp::has_modifier(type->node, "partial") && !partial.insert(type->name).second) continue;
      declared.push_back(
          {type->name, {*file, type->identifier}, [&names, type] { return csharp::layout_of(*type, names); }});
    }
    for (const std::string& name : request.types) answers.push_back(answer_among(declared, name, **file));
  }
  HostResult result = files.result();
  result.answers = std::move(answers);
  result.failure = file.error_or(Error{}).message;
  return result;
}

}  // namespace core
