// The header-only core: C++17, host and device, with no dependencies.
//
// Every value is a pure function of a 24-byte State and an element's index.
// To fill arrays, see philox/kernels/cpu/fill.h and philox/kernels/cuda/fill.h.
//
// Philox is not for cryptography.

#ifndef PHILOX_PHILOX_H_
#define PHILOX_PHILOX_H_

// IWYU pragma: begin_exports
#include "philox/block.h"
#include "philox/children.h"
#include "philox/distributions/all.h"
#include "philox/draw.h"
#include "philox/engine.h"
#include "philox/entropy.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"
#include "philox/ops/dropout.h"
#include "philox/ops/multinomial.h"
#include "philox/ops/permutation.h"
#include "philox/ops/sample.h"
#include "philox/ops/sphere.h"
#include "philox/ops/stochastic_round.h"
#include "philox/parameters.h"
#include "philox/state.h"
#include "philox/value_types.h"
// IWYU pragma: end_exports

#endif  // PHILOX_PHILOX_H_
