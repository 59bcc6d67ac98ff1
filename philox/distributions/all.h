// Every distribution of the library. Each is a line in one of these families.

#ifndef PHILOX_DISTRIBUTIONS_ALL_H_
#define PHILOX_DISTRIBUTIONS_ALL_H_

// IWYU pragma: begin_exports
#include "philox/families/bits.h"
#include "philox/families/counts.h"
#include "philox/families/directions.h"
#include "philox/families/gamma.h"
#include "philox/families/integers.h"
#include "philox/families/inversion.h"
#include "philox/families/normal.h"
#include "philox/families/powers.h"
#include "philox/families/ratios.h"
#include "philox/families/tensorflow.h"
#include "philox/families/trials.h"
#include "philox/families/uniform.h"
// IWYU pragma: end_exports

#include "philox/internal/modules.h"
#include "philox/internal/type_list.h"

namespace philox::internal {

template <typename... Fs>
PHILOX_DEVICE_FUNC Concat<typename Fs::Distributions...> DistributionsOf(
    TypeList<Fs...> families);

using Distributions = decltype(DistributionsOf(Families{}));

}  // namespace philox::internal

#endif  // PHILOX_DISTRIBUTIONS_ALL_H_
