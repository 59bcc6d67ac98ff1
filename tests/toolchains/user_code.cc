#include "tests/toolchains/user_code.h"

#include <cstring>

#include "philox/philox.h"

namespace philox::test {
namespace {

template <typename D>
PHILOX_FORCE_INLINE void Element(const D& distribution, const State& state,
                                 uint32_t i, void* values, void* sums) {
  using Value = typename D::Value;
  const Value value = ValueAt(distribution, state, i);
  static_cast<Value*>(values)[i] = value;
  if constexpr (internal::kIsFloat<Value>) {
    static_cast<Value*>(sums)[i] = value + 1;
  }
}

#ifdef __CUDACC__
template <typename D>
__global__ void Elements(D distribution, State state, void* values,
                         void* sums) {
  Element(distribution, state, blockIdx.x, values, sums);
}
#endif

template <typename D>
void Run(const void* erased, const State& state, uint32_t count, void* values,
         void* sums) {
  D distribution;
  std::memcpy(static_cast<void*>(&distribution), erased, sizeof(D));
#ifdef __CUDACC__
  Elements<<<count, 1>>>(distribution, state, values, sums);
#else
  for (uint32_t i = 0; i < count; ++i) {
    Element(distribution, state, i, values, sums);
  }
#endif
}

template <typename... Ds>
auto Find(int index, internal::TypeList<Ds...> /*list*/) {
  using Runner = void (*)(const void*, const State&, uint32_t, void*, void*);
  static constexpr Runner kRuns[] = {Run<Ds>...};
  return kRuns[index];
}

}  // namespace

void USER_CODE(int type_index, const void* distribution, const State& state,
               uint32_t count, void* values, void* sums) {
  Find(type_index, internal::Distributions{})(distribution, state, count,
                                              values, sums);
}

}  // namespace philox::test
