#include <algorithm>
#include <cstdlib>
#include <string>

#include "philox/kernels/cpu/target.h"
#include "tests/support/backend.h"

namespace philox::test {
namespace {

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(cpu::InstructionSet set) : set_(set) {}

  std::string name() const override {
    std::string name(NameOf(set_));
    name.erase(std::remove(name.begin(), name.end(), '-'), name.end());
    return name;
  }
  bool is_gpu() const override { return false; }
  std::string WhyUnavailable() const override { return ""; }
  std::shared_ptr<void> Allocate(size_t bytes) const override {
    return {std::malloc(bytes), std::free};
  }
  void Run(const Request& request, OnInvalid on_invalid) const override {
    CpuTarget({0, set_, on_invalid}).Run(request);
  }

 private:
  cpu::InstructionSet set_;
};

}  // namespace

const std::vector<const Backend*>& Backends() {
  static const auto& backends = *new std::vector([] {
    std::vector<const Backend*> all;
    for (const auto set : cpu::SupportedInstructionSets()) {
      all.push_back(new CpuBackend(set));
    }
    return all;
  }());
  return backends;
}

}  // namespace philox::test
