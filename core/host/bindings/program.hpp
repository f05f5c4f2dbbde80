// What a name means in a file of the host, by the file's own declarations and those of its includes.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/host/bindings/outline.hpp"
#include "core/host/search/host_index.hpp"

namespace core::flow {

struct Name {
  std::string_view text;
  std::string_view qualifier;  // `B` of `A::B::text`
};

Name name_in(HostNode node);

/// One overload.
struct Callee {
  const Function* declaration = nullptr;  // it has the default arguments
  const Function* definition = nullptr;   // null if there is none, or it has no bearing on layouts
};

/// Whether code names any type or function that a layout or a pipeline is made with.
bool bears_on_layouts(std::string_view code);

class Program {
 public:
  explicit Program(const HostIndex& index) : index_(&index) {}

  [[nodiscard]] const HostIndex& index() const { return *index_; }
  const Outline& outline(const HostFile& file);
  /// Frees what was read of a file. Nothing may still point into it.
  void release(const HostFile& file) { outlines_.erase(&file); }
  /// The file, then what it includes.
  const std::vector<const HostFile*>& visible_from(const HostFile& file);

  std::vector<const Macro*> macros(const HostFile& from, std::string_view name);
  /// Only those of the class `owner`, if it has any.
  std::vector<const Variable*> variables(const HostFile& from, std::string_view owner, Name name);
  std::vector<Callee> callees(const HostFile& from, Name name);

 private:
  const Function* definition_beside(const Function& declaration);

  const HostIndex* index_;
  std::map<const HostFile*, Outline> outlines_;
  std::map<const HostFile*, std::vector<const HostFile*>> visible_;
};

}  // namespace core::flow
