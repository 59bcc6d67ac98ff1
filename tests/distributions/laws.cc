#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/cauchy.hpp>
#include <boost/math/distributions/extreme_value.hpp>
#include <boost/math/distributions/laplace.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/distributions/rayleigh.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <string>

#include "philox/kernels/registry/describe.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace {

namespace bm = boost::math;
using Real = long double;
using Cdf = std::function<Real(Real)>;
// The parameters as the sampler holds them, rounded to their own types.
using P = const std::vector<Real>&;

Real Phi(Real z) { return bm::cdf(bm::normal_distribution<Real>(), z); }

// Boost's series take too long past a variance of 1e8. This expansion is then
// within 1e-8 in the middle, and within 1e-4 of a tail of 1e-8.
constexpr Real kEdgeworthVariance = 1e8;
Cdf Edgeworth(Real mean, Real variance, Real skew) {
  return [=](Real x) {
    const Real z = std::clamp<Real>((x - mean) / std::sqrt(variance), -30, 30);
    return Phi(z) -
           bm::pdf(bm::normal_distribution<Real>(), z) * skew * (z * z - 1) / 6;
  };
}

// `cdf` is only asked about the bulk, outside which Boost may overflow.
Cdf Within(Real low, Real high, const Cdf& cdf) {
  return [=](Real x) { return x < low ? 0 : x >= high ? 1 : cdf(x); };
}

template <typename Distribution>
Cdf Boost(Distribution distribution, Real reach = INFINITY) {
  return Within(-reach, reach,
                [=](Real x) { return bm::cdf(distribution, x); });
}

Cdf Linear(Real low, Real high) {
  return Within(low, high, [=](Real x) { return (x - low) / (high - low); });
}

Cdf GammaCdf(Real shape, Real scale) {
  if (shape > kEdgeworthVariance) {
    return Edgeworth(shape * scale, shape * scale * scale,
                     2 / std::sqrt(shape));
  }
  const Real reach = 12 * std::sqrt(shape);
  return Within(std::max<Real>(shape - reach, 0) * scale,
                (shape + reach + 99) * scale,
                [=](Real x) { return bm::gamma_p(shape, x / scale); });
}

template <typename Exact>
Cdf CountCdf(Exact exact, Real most) {
  const Real mean = bm::mean(exact);
  const Real variance = bm::variance(exact);
  if (variance > kEdgeworthVariance) {
    return Edgeworth(mean - 0.5L, variance, bm::skewness(exact));
  }
  const Real reach = 12 * std::sqrt(variance) + 30;
  return Within(std::max<Real>(mean - reach, 0), std::min(mean + reach, most),
                Boost(exact));
}

Cdf TruncatedCdf(P p) {
  // From the side on which the tail does not round to 1.
  const Real sign = p[2] > p[0] ? -1 : 1;
  const auto mass = [=](Real x) { return Phi(sign * (x - p[0]) / p[1]); };
  return Within(p[2], p[3], [=](Real x) {
    return (mass(x) - mass(p[2])) / (mass(p[3]) - mass(p[2]));
  });
}

Cdf LargeBetaCdf(P p) {
  const Real sum = p[0] + p[1];
  return Edgeworth(p[0] / sum, p[0] * p[1] / (sum * sum * (sum + 1)),
                   2 * (p[1] - p[0]) / std::sqrt(sum * p[0] * p[1]));
}

// A byte of eight independent bits.
Cdf PackedBitsCdf(P p) {
  return [chance = p[0]](Real x) {
    Real mass = 0;
    for (int byte = 0; byte <= x && byte < 256; ++byte) {
      const int ones = __builtin_popcount(byte);
      mass += std::pow(chance, ones) * std::pow(1 - chance, 8 - ones);
    }
    return mass;
  };
}

// Every value of an integer type is as likely.
Cdf WholeRangeCdf(DType dtype) {
  Cdf cdf;
  VisitDType(dtype, [&](auto zero) {
    if constexpr (std::is_integral_v<decltype(zero)>) {
      using Range = std::numeric_limits<decltype(zero)>;
      cdf = Linear(Range::min() - Real{1}, Range::max());
    }
  });
  return cdf;
}

struct LawRow {
  std::string name;
  Law::Tails tails;
  std::function<Cdf(P)> cdf;  // Null for WholeRangeCdf.
  // Parameters, and after a colon the only dtypes that take them.
  std::vector<std::string> settings;
  double most_draws = INFINITY;
};

std::vector<LawRow> LawRows() {
  return {
      {"uniform",
       Law::kNeither,
       [](P p) { return Linear(p[0], p[1]); },
       {"", "low=-2.5 high=7.1"}},
      {"uniform_positive", Law::kLower, [](P) { return Linear(0, 1); }, {""}},
      {"normal",
       Law::kBoth,
       [](P p) {
         return Boost(bm::normal_distribution<Real>(p[0], p[1]), 1e3);
       },
       {"", "loc=100 scale=0.5: float32 float64"}},
      {"integers",
       Law::kBoth,
       [](P p) { return Linear(p[0] - 1, p[1] - 1 + p[2]); },
       {"low=3 high=100", "high=3e9: uint32 int64",
        "low=-6e18 high=6e18: int64", "low=-128 high=127 endpoint=true: int8 ",
        "high=0xffffffffffffffff endpoint=true: uint64"}},
      {"bernoulli",
       Law::kBoth,
       [](P p) { return [q = 1 - p[0]](Real) { return q; }; },
       {"p=0.3", "p=1e-5"}},
      {"exponential",
       Law::kUpper,
       [](P p) { return GammaCdf(1, p[0]); },
       {"", "scale=1e30"}},
      {"lognormal",
       Law::kBoth,
       [](P p) {
         return [=](Real x) {
           return x <= 0 ? 0 : Phi((std::log(x) - p[0]) / p[1]);
         };
       },
       {"", "mean=-3 sigma=12"}},
      {"gumbel",
       Law::kBoth,
       [](P p) {
         return Boost(bm::extreme_value_distribution<Real>(p[0], p[1]), 1e3);
       },
       {"loc=1 scale=2"}},
      {"laplace",
       Law::kBoth,
       [](P p) { return Boost(bm::laplace_distribution<Real>(p[0], p[1])); },
       {"loc=1 scale=2"}},
      {"cauchy",
       Law::kBoth,
       [](P p) { return Boost(bm::cauchy_distribution<Real>(p[0], p[1])); },
       {"loc=1 scale=2"}},
      {"rayleigh",
       Law::kBoth,
       [](P p) {
         return Within(0, INFINITY,
                       Boost(bm::rayleigh_distribution<Real>(p[0])));
       },
       {"", "scale=1e-30"}},
      {"truncated_normal",
       Law::kNeither,
       TruncatedCdf,
       {"", "low=-0.1 high=0.2", "low=5 high=5.001", "low=1.2 high=1.9",
        "low=0.9 high=2.5"}},
      {"truncated_normal",
       Law::kUpper,
       TruncatedCdf,
       {"low=0 high=inf", "low=1.2 high=inf"}},
      {"truncated_normal",
       Law::kLower,
       TruncatedCdf,
       {"loc=100 scale=2 low=-inf high=0"}},
      {"truncated_normal", Law::kBoth, TruncatedCdf, {"low=-inf high=inf"}},
      {"gamma",
       Law::kBoth,
       [](P p) { return GammaCdf(p[0], p[1]); },
       {"shape=1e-6", "shape=0.01", "shape=0.9", "shape=1", "shape=2.5 scale=3",
        "shape=1e4", "shape=1e9", "shape=1e11", "shape=1e24: float64"}},
      {"chisquare",
       Law::kBoth,
       [](P p) { return GammaCdf(p[0] / 2, 2); },
       {"df=1", "df=7"}},
      {"beta",
       Law::kBoth,
       [](P p) {
         return Within(0, 1, [=](Real x) { return bm::ibeta(p[0], p[1], x); });
       },
       {"a=1e-6 b=2e-6", "a=0.5 b=0.5", "a=2 b=5", "a=0.5 b=1e9",
        "a=3e4 b=1e4"}},
      // A deviation is only 250 ULP, so more draws would show the rounding.
      {"beta", Law::kBoth, LargeBetaCdf, {"a=3e9 b=1e10: float32"}, 1e7},
      {"beta",
       Law::kBoth,
       LargeBetaCdf,
       {"a=3e9 b=1e10: float64", "a=1e20 b=3e20: float64"}},
      // Within 1e-19 of a gamma over b.
      {"beta",
       Law::kBoth,
       [](P p) { return GammaCdf(p[0], 1 / p[1]); },
       {"a=2 b=1e20"}},
      {"standard_t",
       Law::kBoth,
       [](P p) { return Boost(bm::students_t_distribution<Real>(p[0])); },
       {"df=0.05", "df=1", "df=4.5"}},
      // Within 1e-9 of a normal.
      {"standard_t", Law::kBoth, [](P) { return Phi; }, {"df=2e9", "df=1e30"}},
      {"poisson",
       Law::kBoth,
       [](P p) {
         return CountCdf(bm::poisson_distribution<Real>(p[0]), INFINITY);
       },
       {"lam=1e-4: int32", "lam=10", "lam=23.9: int32", "lam=24: int32",
        "lam=1000: int32", "lam=2e9: int32", "lam=1e15: int64"}},
      {"binomial",
       Law::kBoth,
       [](P p) {
         return CountCdf(bm::binomial_distribution<Real>(p[0], p[1]), p[0]);
       },
       {"n=10 p=0.3", "n=47 p=0.5: int32", "n=48 p=0.5: int32",
        "n=1000 p=0.9: int32", "n=1e15 p=2e-14: int64", "n=1e15 p=3e-14: int64",
        "n=9007199254740992 p=0.7: int64", "n=9e18 p=1e-4: int64"}},
      // Within 1e-17 of a Poisson.
      {"binomial",
       Law::kBoth,
       [](P p) {
         return CountCdf(bm::poisson_distribution<Real>(p[0] * p[1]), INFINITY);
       },
       {"n=9e18 p=1e-18: int64", "n=9e18 p=1e-17: int64"}},
      {"bits", Law::kBoth, nullptr, {""}},
      {"bernoulli_bits", Law::kBoth, PackedBitsCdf, {"p=0.3"}},
      {"tensorflow_uniform",
       Law::kNeither,
       [](P p) { return Linear(p[0], p[1]); },
       {"minval=-2 maxval=6: float32 float64"}},
      {"tensorflow_uniform_int",
       Law::kBoth,
       [](P p) { return Linear(p[0] - 1, p[1] - 1); },
       {"minval=-3 maxval=100"}},
      {"tensorflow_uniform_full_int", Law::kBoth, nullptr, {""}},
      {"tensorflow_normal", Law::kNeither, [](P) { return Phi; }, {""}},
      {"tensorflow_truncated_normal",
       Law::kNeither,
       [](P) {
         return TruncatedCdf({0, 1, -2, 2});
       },
       {""}},
  };
}

std::vector<Real> ParametersOf(const Case& c) {
  std::vector<Real> values;
  for (size_t p = 0; p < c.schema().arguments.size(); ++p) {
    VisitReal(c.schema().arguments[p].type.dtype, [&](auto zero) {
      if constexpr (std::is_arithmetic_v<decltype(zero)>) {
        values.push_back(internal::FromBytes<decltype(zero)>(c.scalar(p)));
      }
    });
  }
  return values;
}

}  // namespace

std::vector<Law> AllLaws() {
  std::vector<Law> laws;
  for (const LawRow& row : LawRows()) {
    for (const Schema* schema : AllDistributions()) {
      const Schema& type = *schema;
      const std::string dtype(NameOf(type.value.dtype));
      if (type.name != row.name || dtype.find("complex") == 0) continue;
      for (const std::string& setting : row.settings) {
        const size_t colon = setting.find(':');
        if (colon != std::string::npos &&
            (setting + " ").find(" " + dtype + " ", colon) ==
                std::string::npos) {
          continue;
        }
        const Case sampler = MakeCase(type, setting.substr(0, colon));
        laws.push_back({sampler,
                        row.cdf ? row.cdf(ParametersOf(sampler))
                                : WholeRangeCdf(type.value.dtype),
                        row.tails, row.most_draws});
      }
    }
  }
  return laws;
}

}  // namespace philox::test
