#include "tests/support/cases.h"

#include <cstring>
#include <string>
#include <variant>

#include "cli/digests.h"
#include "cli/parse.h"
#include "philox/draw.h"

namespace philox::test {
namespace {

using Reference = void (*)(const void*, const State&, uint64_t, void*);

template <typename D>
void ValueAtErased(const void* distribution, const State& state, uint64_t index,
                   void* out) {
  const D typed = internal::Unerase<D>(distribution);
  // Where ValueAt saturates, a fill writes the marker.
  const auto value = IsValid(typed) ? ValueAt(typed, state, index)
                                    : InvalidValue<typename D::Value>();
  std::memcpy(out, &value, sizeof(value));
}

template <typename... Ds>
Reference FindReference(int index, internal::TypeList<Ds...> /*list*/) {
  static constexpr Reference kReferences[] = {ValueAtErased<Ds>...};
  return kReferences[index];
}

}  // namespace

void Case::Expect(const State& state, uint64_t index, void* out) const {
  FindReference(type().catalog_index, internal::Distributions{})(
      distribution.Erase().scalars, state, index, out);
}

std::vector<char> Case::Expected(const State& state, uint64_t count) const {
  std::vector<char> bytes(count * value_size());
  for (uint64_t i = 0; i < count; ++i) {
    Expect(state, i, &bytes[i * value_size()]);
  }
  return bytes;
}

Case MakeCase(const Descriptor& type, std::string_view parameters) {
  std::string label = type.name;
  label.append(" ")
      .append(NameOf(type.value.dtype))
      .append(" ")
      .append(parameters);
  return {label, cli::ParseDistribution(type, cli::ParseSettings(parameters))};
}

const std::vector<Case>& AllCases() {
  static const std::vector<Case> cases = [] {
    std::vector<Case> all;
    for (const cli::FrozenCase& frozen : cli::Frozen().cases) {
      if (!frozen.recipe) continue;
      if (const auto* listed =
              std::get_if<RuntimeDistribution>(&frozen.recipe->op)) {
        all.push_back({frozen.label, *listed});
      }
    }
    return all;
  }();
  return cases;
}

}  // namespace philox::test
