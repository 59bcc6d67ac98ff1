// Raw words and coins.

#ifndef PHILOX_FAMILIES_BITS_H_
#define PHILOX_FAMILIES_BITS_H_

#include "philox/distributions/bernoulli.h"
#include "philox/distributions/bernoulli_bits.h"
#include "philox/distributions/bits.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

struct BitsFamily {
  // clang-format off
  using Distributions = Concat<
      Over<Bits, IntegerTypes>,
      TypeList<Bernoulli>,
      TypeList<BernoulliBits>>;
  // clang-format on
};

}  // namespace philox::internal

#endif  // PHILOX_FAMILIES_BITS_H_
