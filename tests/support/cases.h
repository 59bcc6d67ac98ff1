// Distributions to run every property over, and the values to expect.

#ifndef PHILOX_TESTS_SUPPORT_CASES_H_
#define PHILOX_TESTS_SUPPORT_CASES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/runtime_distribution.h"
#include "philox/state.h"

namespace philox::test {

struct Case {
  std::string label;
  RuntimeDistribution distribution;

  const Descriptor& type() const { return distribution.type(); }
  size_t value_size() const { return type().value.size; }

  // Writes element `index` as the header-only ValueAt gives it.
  void Expect(const State& state, uint64_t index, void* out) const;
  std::vector<char> Expected(const State& state, uint64_t count) const;
};

// `parameters` is like "loc=1 scale=2".
Case MakeCase(const Descriptor& type, std::string_view parameters);

// Every type in the catalog, with its defaults and with parameters that reach
// each of its methods. They are listed in cli/digests.txt.
const std::vector<Case>& AllCases();

}  // namespace philox::test

#endif  // PHILOX_TESTS_SUPPORT_CASES_H_
