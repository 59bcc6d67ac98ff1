#include "philox/kernels/cpu/target.h"

#include <algorithm>
#include <chrono>

#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/host_state.h"
#include "philox/kernels/plan/children.h"

namespace philox {

std::string CpuTarget::Describe() const {
  const cpu::InstructionSet set =
      options_.instruction_set.value_or(cpu::SupportedInstructionSets()[0]);
  const int threads = options_.threads;
  return "cpu (" + std::string(NameOf(set)) + ", " +
         (threads == 0 ? "all" : std::to_string(threads)) +
         (threads == 1 ? " thread)" : " threads)");
}

void CpuTarget::Run(const Request& request) const {
  internal::RunOnCpu(request, options_);
}

void CpuTarget::Skip(const StateWords& state, Uint128 blocks,
                     const StateWords* snapshot) const {
  if (snapshot != nullptr) internal::CheckStates("snapshot", *snapshot);
  const State before = cpu::Skip(HostState(state), blocks);
  if (snapshot != nullptr) snapshot->Store(before);
}

void CpuTarget::Seed(const IndexSpan& seeds, const StateWords& states) const {
  cpu::Seed(seeds, HostStates(states));
}

void CpuTarget::FoldIn(const StateWords& parent, const ChildId& id,
                       const StateWords& child) const {
  internal::WriteOnHost(internal::ChildrenPlan::OfFoldIn(parent, id, child));
}

void CpuTarget::Split(const StateWords& parent,
                      const StateWords& children) const {
  cpu::Split(HostState(parent), HostStates(children));
}

std::shared_ptr<void> CpuTarget::Allocate(size_t bytes) const {
  return {new char[bytes], std::default_delete<char[]>()};
}

void CpuTarget::Copy(const void* from, size_t bytes, void* to) const {
  std::copy_n(static_cast<const char*>(from), bytes, static_cast<char*>(to));
}

double CpuTarget::SecondsFor(const std::function<void()>& work) const {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  work();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

void CpuTarget::WhenDone(void (*done)(void*), void* context) const {
  done(context);
}

}  // namespace philox
