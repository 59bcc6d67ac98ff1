#ifndef PHILOX_KERNELS_CPU_TARGET_H_
#define PHILOX_KERNELS_CPU_TARGET_H_

#include "philox/kernels/cpu/options.h"  // IWYU pragma: export
#include "philox/kernels/target.h"

namespace philox {

// The CPU, for philox/kernels/run.h. Each call returns when its work is done.
class CpuTarget : public Target {
 public:
  explicit CpuTarget(const cpu::Options& options = {}) : options_(options) {}

  std::string Describe() const override;
  void Run(const Request& request) const override;
  void Skip(const StateWords& state, Uint128 blocks,
            const StateWords* snapshot) const override;
  void Seed(const IndexSpan& seeds, const StateWords& states) const override;
  void FoldIn(const StateWords& parent, const ChildId& id,
              const StateWords& child) const override;
  void Split(const StateWords& parent,
             const StateWords& children) const override;
  std::shared_ptr<void> Allocate(size_t bytes) const override;
  void Copy(const void* from, size_t bytes, void* to) const override;
  double SecondsFor(const std::function<void()>& work) const override;
  void WhenDone(void (*done)(void*), void* context) const override;

 private:
  cpu::Options options_;
};

}  // namespace philox

#endif  // PHILOX_KERNELS_CPU_TARGET_H_
