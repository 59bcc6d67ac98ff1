// The ops: calls that read arrays, or whose elements depend on each other. Each
// goes wherever a distribution does in the CPU and CUDA fills, so all have
// windows, index lists, batches and stateless forms.
//
//   cpu::Fill(philox::Permutation{n}, state, {order, m}, Window{n, first});
//   cpu::Fill(philox::Dirichlet<float>{alpha}, state, {x, {rows, k}});
//   cuda::FillBatch(philox::Categorical<float>::FromLogits({d_logits, {b, v}}),
//                   states, {d_tokens, b}, stream);
//
// Input arrays live on the output's device, and broadcast by NumPy's rules.

#ifndef PHILOX_KERNELS_OPS_H_
#define PHILOX_KERNELS_OPS_H_

// IWYU pragma: begin_exports
#include "philox/kernels/ops/categorical/categorical.h"
#include "philox/kernels/ops/dirichlet/dirichlet.h"
#include "philox/kernels/ops/dropout/dropout.h"
#include "philox/kernels/ops/multinomial/multinomial.h"
#include "philox/kernels/ops/multivariate_normal/multivariate_normal.h"
#include "philox/kernels/ops/permutation/permutation.h"
#include "philox/kernels/ops/sample/sample.h"
#include "philox/kernels/ops/sphere/sphere.h"
#include "philox/kernels/ops/stochastic_round/stochastic_round.h"
#include "philox/kernels/ops/weighted_permutation/weighted_permutation.h"
// IWYU pragma: end_exports

#endif  // PHILOX_KERNELS_OPS_H_
