// What a field or a global holds. The order in which functions run is not known, so it has a value only if
// every write to it gives it that one.
#pragma once

#include <set>

#include "core/host/bindings/interpreter.hpp"

namespace core::flow {

class SharedValues {
 public:
  SharedValues(Program& program, const HostFile& file)
      : program_(&program), file_(&file), interpreter_(program) {}

  [[nodiscard]] const Interpreter& interpreter() const { return interpreter_; }
  void run_once(const Function& function);
  /// Gives a `Kind::shared` its handle or its text, or makes it unknown. It runs the functions that may write
  /// it.
  Value resolved(const Value& value, int depth = 0);

 private:
  bool may_be_written_elsewhere(const Place& place);

  Program* program_;
  const HostFile* file_;
  Interpreter interpreter_;
  std::set<const Function*> have_run_;
};

}  // namespace core::flow
