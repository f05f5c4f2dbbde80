#include "core/host/bindings/binding_check.hpp"
namespace core {
struct Provisions {};
ProvisionReader::ProvisionReader(std::shared_ptr<const HostIndex>) {}
std::shared_ptr<const Provisions> ProvisionReader::provisions_for(const Path&) {
  return std::make_shared<Provisions>();
}
void check_host_bindings(ShaderFacts&, const Provisions*) {}
}  // namespace core
