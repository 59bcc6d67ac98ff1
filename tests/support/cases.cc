#include "tests/support/cases.h"

#include <cstring>
#include <sstream>
#include <string>

#include "cli/parse.h"
#include "philox/draw.h"

namespace philox::test {
namespace {

struct Variant {
  std::string_view name;
  std::string_view parameters;
  std::string_view dtypes = {};  // Between spaces. Empty means all.
};

constexpr Variant kVariants[] = {
    {"tensorflow_uniform", "minval=-2.5 maxval=7.1"},
    {"tensorflow_uniform_int", "minval=-5 maxval=1000"},
    {"tensorflow_normal", "mean=1e-5 stddev=2e-5"},
    {"tensorflow_truncated_normal", "mean=3 stddev=0.02"},
    {"uniform", "low=-2.5 high=7.1"},
    {"uniform", "low=-1e-40 high=1e-39", " float32 bfloat16 "},
    {"uniform", "low=-1e-6 high=1e-9", " float16 "},
    {"normal", "loc=3 scale=0.02"},
    {"integers", "low=3 high=100"},
    {"integers", "low=-128 high=127 endpoint=true", " int8 int64 "},
    {"integers", "high=3e9", " uint32 int64 "},
    {"integers", "high=0x100000000", " uint32 uint64 "},
    {"integers", "low=-5e18 high=5e18", " int64 "},
    {"integers", "high=0xffffffffffffffff endpoint=true", " uint64 "},
    {"bernoulli", "p=0.3"},
    {"bernoulli", "p=1e-5"},
    {"bernoulli_bits", "p=0.9"},
    {"poisson", "lam=0"},
    {"poisson", "lam=23.9"},
    {"poisson", "lam=24"},
    {"poisson", "lam=1e15", " int64 "},
    {"binomial", "n=10 p=0.7"},
    {"binomial", "n=1e9 p=2e-8"},
    {"binomial", "n=70 p=0.6"},
    {"binomial", "n=9007199254740992 p=0.3", " int64 "},
    {"exponential", "scale=1e-39"},
    {"lognormal", "mean=-3 sigma=12"},
    {"gumbel", "loc=1 scale=2"},
    {"laplace", "loc=1 scale=2"},
    {"cauchy", "loc=1 scale=2"},
    {"truncated_normal", "low=0 high=inf"},
    {"truncated_normal", "low=-0.1 high=0.2"},
    {"truncated_normal", "loc=50 scale=2 low=-inf high=0"},
    {"gamma", "shape=0.01"},
    {"gamma", "shape=2.5 scale=3"},
    {"gamma", "shape=1e9"},
    {"beta", "a=1e-3 b=0.5"},
    {"beta", "a=0.5 b=40"},
    {"chisquare", "df=7"},
    {"standard_t", "df=0.01"},
    {"standard_t", "df=30"},
    {"normal", "loc=1-2j", " complex64 complex128 "},
    {"normal", "scale=1e-39", " float32 bfloat16 "},
    {"normal", "scale=1e-310", " float64 "},
    {"normal", "scale=4e4", " float16 "},
};

using Reference = void (*)(const void*, const State&, uint64_t, void*);

template <typename D>
void ValueAtErased(const void* distribution, const State& state, uint64_t index,
                   void* out) {
  const auto value = ValueAt(internal::Unerase<D>(distribution), state, index);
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
  std::ostringstream label;
  label << type.name << " " << NameOf(type.value.dtype) << " " << parameters;
  Case made = {label.str(), RuntimeDistribution(type)};
  std::istringstream settings{std::string(parameters)};
  for (std::string name, value;
       std::getline(settings >> std::ws, name, '=') >> value;) {
    cli::ParseParameter(value, made.distribution.IndexOf(name),
                        made.distribution);
  }
  return made;
}

const std::vector<Case>& AllCases() {
  static const std::vector<Case> cases = [] {
    std::vector<Case> all;
    for (const Descriptor& type : Catalog()) {
      all.push_back(MakeCase(type, ""));
      const std::string dtype =
          " " + std::string(NameOf(type.value.dtype)) + " ";
      for (const auto& [name, parameters, dtypes] : kVariants) {
        if (name == type.name &&
            (dtypes.empty() || dtypes.find(dtype) != std::string::npos)) {
          all.push_back(MakeCase(type, parameters));
        }
      }
    }
    return all;
  }();
  return cases;
}

}  // namespace philox::test
