#include "tests/support/cases.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "conformance/digests.h"
#include "philox/draw.h"
#include "philox/kernels/registry/typed.h"
#include "text/job.h"
#include "text/parse.h"

namespace philox::test {
namespace {

template <typename D>
void WriteValueAt(const void* scalars, const State& state, uint64_t index,
                  void* out) {
  const auto distribution = internal::FromBytes<D>(scalars);
  // Where ValueAt saturates, a fill writes the marker.
  const auto value = IsValid(distribution) ? ValueAt(distribution, state, index)
                                           : InvalidValue<typename D::Value>();
  std::memcpy(out, &value, sizeof(value));
}

template <typename... Ds>
auto FindValueAt(int index, internal::TypeList<Ds...> /*list*/) {
  using Writer = void (*)(const void*, const State&, uint64_t, void*);
  static constexpr Writer kWriters[] = {WriteValueAt<Ds>...};
  return kWriters[index];
}

template <typename... Ds>
std::vector<const Schema*> SchemasOf(internal::TypeList<Ds...> /*list*/) {
  return {&SchemaOf<Ds>()...};
}

// As from a C++ struct, where a default counts as given.
Arguments ArgumentsFor(const text::Label& label) {
  const Arguments parsed = text::ParseDistribution(label);
  return {parsed.schema(), parsed.scalars()};
}

}  // namespace

const std::vector<const Schema*>& AllDistributions() {
  static const auto& all =
      *new std::vector(SchemasOf(internal::Distributions{}));
  return all;
}

int Case::type_index() const {
  const auto& all = AllDistributions();
  return static_cast<int>(std::find(all.begin(), all.end(), &schema()) -
                          all.begin());
}

void Case::Expect(const State& state, uint64_t index, void* out) const {
  FindValueAt(type_index(), internal::Distributions{})(arguments.scalars(),
                                                       state, index, out);
}

std::vector<char> Case::Expected(const State& state, uint64_t count) const {
  std::vector<char> bytes(count * value_size());
  for (uint64_t i = 0; i < count; ++i) {
    Expect(state, i, &bytes[i * value_size()]);
  }
  return bytes;
}

Case MakeCase(const Schema& schema, std::string_view parameters) {
  std::string label = schema.name;
  label.append(" ")
      .append(NameOf(schema.value.dtype))
      .append(" ")
      .append(parameters);
  return {label, ArgumentsFor(text::ParseLabel(label))};
}

const std::vector<Case>& AllCases() {
  static const std::vector<Case> cases = [] {
    std::vector<Case> all;
    for (const conformance::FrozenCase& frozen : conformance::Frozen().cases) {
      if (frozen.makes_states() || FindSchema(frozen.name).is_op) continue;
      all.push_back({frozen.label, ArgumentsFor(frozen)});
    }
    return all;
  }();
  return cases;
}

}  // namespace philox::test
