#ifndef PHILOX_KERNELS_OPS_SPHERE_SPHERE_H_
#define PHILOX_KERNELS_OPS_SPHERE_SPHERE_H_

#include "philox/kernels/registry/arguments.h"
#include "philox/ops/sphere.h"

namespace philox {

// Each row along the output's last dimension is a uniform point on the unit
// sphere, with `dim` coordinates. T is float or double. It costs what a
// Normal<T> fill of the same size does.
template <typename T>
struct Sphere {
  static constexpr const char* kName = "sphere";
  using Value = T;
  uint64_t dim;

  void SetArguments(Arguments& arguments) const { arguments.Set("dim", dim); }
};

// The same inside the unit ball.
template <typename T>
struct Ball {
  static constexpr const char* kName = "ball";
  using Value = T;
  uint64_t dim;

  void SetArguments(Arguments& arguments) const { arguments.Set("dim", dim); }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_SPHERE_SPHERE_H_
