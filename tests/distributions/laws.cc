#include <algorithm>
#include <boost/math/distributions/cauchy.hpp>
#include <boost/math/distributions/extreme_value.hpp>
#include <boost/math/distributions/laplace.hpp>
#include <boost/math/distributions/logistic.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/rayleigh.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/distributions/triangular.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <string>

#include "philox/kernels/registry/describe.h"
#include "tests/distributions/cdfs.h"
#include "tests/distributions/histogram.h"

namespace philox::test {
namespace cdfs {
namespace {

namespace bm = boost::math;

template <typename Distribution>
Cdf Boost(Distribution distribution, Real reach = INFINITY) {
  return Within(-reach, reach,
                [=](Real x) { return bm::cdf(distribution, x); });
}

Cdf TriangularCdf(P p) {
  return Within(p[0], p[2],
                Boost(bm::triangular_distribution<Real>(p[0], p[1], p[2])));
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
       {"", "low=-0.1 high=0.2: float32 float64",
        "low=5 high=5.001: float32 float64",
        "low=1.2 high=1.9: float32 float64",
        "low=0.9 high=2.5: float32 float64",
        "low=1.25 high=1.75: float16 bfloat16"}},
      {"truncated_normal",
       Law::kUpper,
       TruncatedCdf,
       {"low=0 high=inf", "low=1.2 high=inf: float32 float64"}},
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
       [](P p) { return PoissonCdf(p[0]); },
       {"lam=1e-4: int32", "lam=10", "lam=23.9: int32", "lam=24: int32",
        "lam=1000: int32", "lam=2e9: int32", "lam=1e15: int64"}},
      {"binomial",
       Law::kBoth,
       BinomialCdf,
       {"n=10 p=0.3", "n=47 p=0.5: int32", "n=48 p=0.5: int32",
        "n=1000 p=0.9: int32", "n=1e15 p=2e-14: int64", "n=1e15 p=3e-14: int64",
        "n=9007199254740992 p=0.7: int64", "n=9e18 p=1e-4: int64"}},
      // Within 1e-17 of a Poisson.
      {"binomial",
       Law::kBoth,
       [](P p) { return PoissonCdf(p[0] * p[1]); },
       {"n=9e18 p=1e-18: int64", "n=9e18 p=1e-17: int64"}},
      {"logistic",
       Law::kBoth,
       [](P p) {
         return Boost(bm::logistic_distribution<Real>(p[0], p[1]), 1e3);
       },
       {"loc=1 scale=2"}},
      {"pareto",
       Law::kBoth,
       [](P p) {
         return Within(0, INFINITY, [=](Real x) {
           return -std::expm1(-p[0] * std::log1p(x));
         });
       },
       {"a=3", "a=0.01", "a=1e20"}},
      {"power",
       Law::kBoth,
       [](P p) {
         return Within(0, 1, [=](Real x) { return std::pow(x, p[0]); });
       },
       {"a=3", "a=0.01", "a=1e12: float64"}},
      {"weibull",
       Law::kBoth,
       [](P p) {
         return Within(0, INFINITY,
                       [=](Real x) { return -std::expm1(-std::pow(x, p[0])); });
       },
       {"a=1.5", "a=0.01", "a=1e10: float64"}},
      {"triangular", Law::kBoth, TriangularCdf, {"left=-3 mode=0.5 right=8"}},
      {"triangular", Law::kUpper, TriangularCdf, {"left=0 mode=0 right=1e30"}},
      {"triangular", Law::kLower, TriangularCdf, {"left=-1 mode=0 right=0"}},
      {"rademacher",
       Law::kBoth,
       [](P) { return Within(-1, 1, [](Real) { return 0.5L; }); },
       {""}},
      {"maxwell",
       Law::kBoth,
       [](P p) {
         return Within(0, INFINITY,
                       [square = GammaCdf(1.5, 2 * p[0] * p[0])](Real x) {
                         return square(x * x);
                       });
       },
       {"scale=2"}},
      {"wald",
       Law::kBoth,
       WaldCdf,
       {"mean=3 scale=2", "mean=1 scale=1000", "mean=1e10 scale=1e-10",
        "mean=1 scale=1e20: float64"}},
      {"vonmises",
       Law::kNeither,
       VonMisesCdf,
       {"mu=0 kappa=0", "mu=1 kappa=1e-9", "mu=3 kappa=4"}},
      {"vonmises",
       Law::kBoth,
       VonMisesCdf,
       {"mu=-1e6 kappa=50", "mu=0 kappa=1e15"}},
      {"loggamma",
       Law::kBoth,
       [](P p) { return LogGammaCdf(p[0]); },
       {"shape=1e-30", "shape=0.3", "shape=2.5", "shape=1e12: float64"}},
      {"generalized_normal",
       Law::kBoth,
       GeneralizedNormalCdf,
       {"p=0.1", "p=1.5", "p=1e6"}},
      {"f",
       Law::kBoth,
       FisherCdf,
       {"dfnum=5 dfden=12", "dfnum=1 dfden=1", "dfnum=0.02 dfden=0.01",
        "dfnum=3e4 dfden=1e4"}},
      {"noncentral_f",
       Law::kBoth,
       FisherCdf,
       {"dfnum=5 dfden=12 nonc=3", "dfnum=0.02 dfden=0.05 nonc=2"}},
      // Values near 0 come from a shifted normal, whose steps are 2^-24 in
      // float32.
      {"noncentral_f", Law::kUpper, FisherCdf, {"dfnum=1 dfden=3 nonc=1"}},
      {"noncentral_chisquare",
       Law::kBoth,
       NoncentralChiSquareCdf,
       {"df=5 nonc=3", "df=1 nonc=20", "df=0.1 nonc=2", "df=1.5 nonc=0",
        "df=0.5 nonc=1e9"}},
      {"geometric",
       Law::kBoth,
       [](P p) {
         return Within(0, INFINITY, [=](Real k) {
           return -std::expm1(k * std::log1p(-p[0]));
         });
       },
       {"p=0.3", "p=0.9999: int32", "p=2e-8: int32", "p=5e-18: int64"}},
      {"negative_binomial",
       Law::kBoth,
       NegativeBinomialCdf,
       {"n=5 p=0.3", "n=0.1 p=0.01: int32", "n=1000 p=0.5: int32",
        "n=2 p=1e-10: int64", "n=1e9 p=0.99999999: int64"}},
      {"hypergeometric",
       Law::kBoth,
       HypergeometricCdf,
       {"ngood=50 nbad=50 nsample=49", "ngood=15 nbad=7 nsample=16: int32",
        "ngood=47 nbad=47 nsample=47: int32",
        "ngood=1e9 nbad=1e5 nsample=2e5: int32",
        "ngood=300 nbad=1e9 nsample=9e8: int32",
        "ngood=1e9 nbad=1e9 nsample=1e9: int64"}},
      {"logseries",
       Law::kBoth,
       LogSeriesCdf,
       {"p=0.6", "p=1e-4: int32", "p=0.9999999: int32",
        "p=0.9999999999999999: int64"}},
      {"zipf",
       Law::kBoth,
       ZipfCdf,
       {"a=2", "a=1.1", "a=1.000000000001", "a=4.5", "a=12"}},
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
}  // namespace cdfs

std::vector<Law> AllLaws() {
  std::vector<Law> laws;
  for (const cdfs::LawRow& row : cdfs::LawRows()) {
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
                        row.cdf ? row.cdf(cdfs::ParametersOf(sampler))
                                : cdfs::WholeRangeCdf(type.value.dtype),
                        row.tails, row.most_draws});
      }
    }
  }
  return laws;
}

}  // namespace philox::test
