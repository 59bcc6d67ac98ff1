// Distributions to run every property over, and the values to expect.

#ifndef PHILOX_TESTS_SUPPORT_CASES_H_
#define PHILOX_TESTS_SUPPORT_CASES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/schema.h"
#include "philox/state.h"

namespace philox::test {

// Every distribution of the registry, in every dtype.
const std::vector<const Schema*>& AllDistributions();

struct Case {
  std::string label;
  Arguments arguments;

  const Schema& schema() const { return arguments.schema(); }
  size_t value_size() const { return schema().value.size; }
  // The bytes of parameter `index`.
  const char* scalar(size_t index) const {
    return static_cast<const char*>(arguments.scalars()) +
           schema().arguments[index].offset;
  }
  // Where its type stands in internal::Distributions.
  int type_index() const;

  // Writes element `index` as the header-only ValueAt gives it.
  void Expect(const State& state, uint64_t index, void* out) const;
  std::vector<char> Expected(const State& state, uint64_t count) const;
};

// `parameters` is like "loc=1 scale=2".
Case MakeCase(const Schema& schema, std::string_view parameters);

// Every distribution, with its defaults and with parameters that reach
// each of its methods. They are listed in conformance/digests.txt.
const std::vector<Case>& AllCases();

}  // namespace philox::test

#endif  // PHILOX_TESTS_SUPPORT_CASES_H_
