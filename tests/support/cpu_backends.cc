#include <algorithm>
#include <cstdlib>
#include <string>

#include "philox/kernels/cpu/fill.h"
#include "tests/support/backend.h"

namespace philox::test {
namespace {

class CpuBackend : public Backend {
 public:
  explicit CpuBackend(cpu::InstructionSet set) : options_{0, set} {}

  std::string name() const override {
    std::string name(NameOf(*options_.instruction_set));
    name.erase(std::remove(name.begin(), name.end(), '-'), name.end());
    return name;
  }
  bool is_gpu() const override { return false; }
  std::string WhyUnavailable() const override { return ""; }
  std::shared_ptr<void> Allocate(size_t bytes) const override {
    return {std::malloc(bytes), std::free};
  }
  void Fill(const AnyDistribution& distribution, const StateInput& state,
            const AnyView& out, const Placement& where) const override {
    internal::FillOnCpu(distribution, state, out, where, options_, nullptr);
  }
  void Run(const AnyOp& op, const StateInput& state, const AnyView& out,
           const Placement& where) const override {
    std::visit(
        [&](const auto& any) {
          internal::FillOnCpu(any, state, out, where, options_);
        },
        op);
  }

 private:
  cpu::Options options_;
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
