// Refuses bad entries of arrays in host memory, before a fill writes anything.
// The message gives the entry's index. Views are already checked by a Plan.

#ifndef PHILOX_KERNELS_CPU_CHECK_ENTRIES_H_
#define PHILOX_KERNELS_CPU_CHECK_ENTRIES_H_

#include <cstdint>
#include <functional>
#include <string>

#include "philox/kernels/cpu/options.h"
#include "philox/kernels/cpu/scalar_kernel.h"
#include "philox/kernels/cpu/tile.h"
#include "philox/kernels/descriptor.h"
#include "philox/kernels/per_element.h"

namespace philox::internal {

// Checks each combination of entries that broadcasting brings together, so its
// time follows the arrays' sizes and not the output's. `simd` may be null.
void CheckEntries(const ParameterRules& type, const void* scalars,
                  const ParameterArrays& arrays, EntryCheck simd, int threads);

// The same for an op's array, as the one parameter of a type in CheckedTypes.
template <typename Entry>
void CheckEntriesOf(const AnyView& array, const Passes& passes, int threads) {
  static const auto& rules = *new ParameterRules(MakeRules<Entry>());
  const Entry unused;
  CheckEntries(rules, &unused, {array},
               passes.entry_check(CheckedTypes::IndexOf<Entry>()), threads);
}

// Refuses the first row of `rows`, along its last dimension, for which
// `fault(first entry)` gives what is wrong with it, and not null.
void CheckRows(const char* op, const char* name, const AnyView& rows,
               const ElementType& type, int threads,
               const std::function<const char*(const void* row)>& fault);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CPU_CHECK_ENTRIES_H_
