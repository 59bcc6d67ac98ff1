// Where a call runs: the CPU, or a stream of a CUDA device. A program that
// chooses at run time needs this and no header of CUDA's; see run.h.

#ifndef PHILOX_KERNELS_TARGET_H_
#define PHILOX_KERNELS_TARGET_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "philox/kernels/placement.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/state_input.h"
#include "philox/kernels/state_ref.h"
#include "philox/kernels/view.h"

namespace philox {

// Memory that an op may use until it has run, on the output's device. See
// Arguments::WorkspaceBytes.
struct Workspace {
  static constexpr size_t kAlignment = 16;

  void* data = nullptr;
  size_t bytes = 0;
};

// All that a fill or an op is given.
struct Request {
  const Arguments& arguments;
  const StateInput& state;
  const AnyView& out;
  const Placement& where;
  Workspace workspace = {};
};

// A child's number or name, or a number for each child.
using ChildId = std::variant<uint64_t, std::string_view, IndexSpan>;

class Target {
 public:
  virtual ~Target() = default;

  // Such as "cpu (AVX2, all threads)".
  virtual std::string Describe() const = 0;

  virtual void Run(const Request& request) const = 0;

  // The ops on states, which are in this target's memory. Skip first copies
  // `state` to `snapshot`, unless that is null.
  virtual void Skip(const StateWords& state, Uint128 blocks,
                    const StateWords* snapshot) const = 0;
  virtual void Seed(const IndexSpan& seeds, const StateWords& states) const = 0;
  virtual void FoldIn(const StateWords& parent, const ChildId& id,
                      const StateWords& child) const = 0;
  virtual void Split(const StateWords& parent,
                     const StateWords& children) const = 0;

  // For a program with no arrays of its own. Copy takes this target's memory or
  // the host's, and waits for the work so far.
  virtual std::shared_ptr<void> Allocate(size_t bytes) const = 0;
  virtual void Copy(const void* from, size_t bytes, void* to) const = 0;

  // How long the target takes for the calls that `work` makes. It waits.
  virtual double SecondsFor(const std::function<void()>& work) const = 0;

  // Has `done(context)` called, perhaps in another thread, once the work so far
  // has run. It never is if that work goes into a graph, to be replayed.
  virtual void WhenDone(void (*done)(void*), void* context) const = 0;
};

}  // namespace philox

#endif  // PHILOX_KERNELS_TARGET_H_
