#include "tests/distributions/cdfs.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/expint.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace philox::test::cdfs {
namespace {

namespace bm = boost::math;

// A count with these cumulants. `exact` is asked about the bulk alone.
Cdf CountCdf(Real mean, Real variance, Real third, Real most,
             const Cdf& exact) {
  if (variance > kEdgeworthVariance) {
    return Edgeworth(mean - 0.5L, variance, third / std::pow(variance, 1.5L));
  }
  const Real reach = 12 * std::sqrt(variance) + 30;
  return Within(std::max<Real>(mean - reach, 0), std::min(mean + reach, most),
                exact);
}

// The mean of `part(j)` over a Poisson j.
Real PoissonMixture(Real mean, const std::function<Real(int)>& part) {
  Real sum = 0;
  Real chance = std::exp(-mean);
  for (int j = 0; j < mean || chance > 1e-15L; ++j) {
    sum += chance * part(j);
    chance *= mean / (j + 1);
  }
  return sum;
}

}  // namespace

Real Phi(Real z) { return bm::cdf(bm::normal_distribution<Real>(), z); }

Cdf Edgeworth(Real mean, Real variance, Real skew) {
  return [=](Real x) {
    const Real z = std::clamp<Real>((x - mean) / std::sqrt(variance), -30, 30);
    return Phi(z) -
           bm::pdf(bm::normal_distribution<Real>(), z) * skew * (z * z - 1) / 6;
  };
}

Cdf Within(Real low, Real high, const Cdf& cdf) {
  return [=](Real x) { return x < low ? 0 : x >= high ? 1 : cdf(x); };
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

Cdf LogGammaCdf(Real shape) {
  return [=, gamma = GammaCdf(shape, 1)](Real x) {
    // Far down, the density has no exponential factor.
    return x < -50 ? std::exp(shape * x - std::lgamma(shape + 1))
                   : gamma(std::exp(x));
  };
}

Cdf GeneralizedNormalCdf(P p) {
  return [power = p[0], size = LogGammaCdf(1 / p[0])](Real x) {
    return (1 + std::copysign(size(power * std::log(std::abs(x))), x)) / 2;
  };
}

Cdf FisherCdf(P p) {
  return Within(0, INFINITY, [=](Real x) {
    const Real odds = x * p[0] / p[1];
    return PoissonMixture(p.size() > 2 ? p[2] / 2 : 0, [&](int j) {
      return odds < 1 ? bm::ibeta(p[0] / 2 + j, p[1] / 2, odds / (1 + odds))
                      : bm::ibetac(p[1] / 2, p[0] / 2 + j, 1 / (1 + odds));
    });
  });
}

Cdf NoncentralChiSquareCdf(P p) {
  const Real mean = p[0] + p[1];
  const Real variance = 2 * p[0] + 4 * p[1];
  if (variance > kEdgeworthVariance) {
    return Edgeworth(mean, variance,
                     8 * (p[0] + 3 * p[1]) / std::pow(variance, 1.5L));
  }
  return Within(0, mean + 20 * std::sqrt(variance) + 99, [=](Real x) {
    return PoissonMixture(
        p[1] / 2, [&](int j) { return bm::gamma_p(p[0] / 2 + j, x / 2); });
  });
}

Cdf WaldCdf(P p) {
  const Real ratio = p[0] / p[1];
  if (ratio < 1 / kEdgeworthVariance) {
    return Edgeworth(p[0], p[0] * p[0] * ratio, 3 * std::sqrt(ratio));
  }
  return Within(0, INFINITY, [=](Real x) {
    const Real root = std::sqrt(p[1] / x);
    return Phi(root * (x / p[0] - 1)) +
           std::exp(2 / ratio) * Phi(-root * (x / p[0] + 1));
  });
}

Cdf VonMisesCdf(P p) {
  const Real pi = std::acos(-1.0L);
  const Real reach = std::min(pi, 12 / std::sqrt(p[1]));
  const auto area = [=](Real end) {
    return bm::quadrature::gauss<Real, 30>::integrate(
        [&](Real t) {
          return std::exp(-2 * p[1] * std::pow(std::sin(t / 2), 2));
        },
        0, end);
  };
  // The mass from mu to x, which grows by 1 with each turn.
  const auto from_mu = [=, whole = 2 * area(reach)](Real x) {
    const Real turns = std::round((x - p[0]) / (2 * pi));
    const Real angle = x - p[0] - 2 * pi * turns;
    return turns +
           std::copysign(area(std::min(std::abs(angle), reach)), angle) / whole;
  };
  return Within(-pi, pi, [=, start = from_mu(-pi)](Real x) {
    return from_mu(x) - start;
  });
}

Cdf PoissonCdf(Real mean) {
  return CountCdf(mean, mean, mean, INFINITY,
                  [=](Real k) { return bm::gamma_q(k + 1, mean); });
}

Cdf BinomialCdf(P p) {
  const Real variance = p[0] * p[1] * (1 - p[1]);
  return CountCdf(p[0] * p[1], variance, variance * (1 - 2 * p[1]), p[0],
                  [=](Real k) { return bm::ibetac(k + 1, p[0] - k, p[1]); });
}

Cdf NegativeBinomialCdf(P p) {
  const Real scale = (1 - p[1]) / p[1];
  const Real reach = 12 * std::sqrt(p[0] * scale / p[1]) + 99 / p[1];
  return Within(std::max<Real>(p[0] * scale - reach, 0), p[0] * scale + reach,
                [=](Real k) { return bm::ibeta(p[0], k + 1, p[1]); });
}

// Each chance follows from the one before, and their sum is 1.
Cdf HypergeometricCdf(P p) {
  const Real all = p[0] + p[1];
  const Real mean = p[2] * p[0] / all;
  const Real reach = 12 * std::sqrt(mean * p[1] / all * (1 - p[2] / all)) + 30;
  const Real low = std::max({std::floor(mean - reach), p[2] - p[1], Real{0}});
  const Real high = std::min({std::floor(mean + reach), p[0], p[2]});
  std::vector<Real> sums = {1};
  for (int i = 0; i < high - low; ++i) {
    const Real k = low + i;
    sums.push_back(sums.back() * (p[0] - k) * (p[2] - k) /
                   ((k + 1) * (p[1] - p[2] + k + 1)));
  }
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return Within(low, high, [=](Real k) {
    return sums[static_cast<size_t>(k - low)] / sums.back();
  });
}

// These two add up their first terms, and integrate the rest.
constexpr int kSummedTerms = 50000;

Cdf LogSeriesCdf(P p) {
  const Real rate = -std::log(p[0]);
  const Real whole = -std::log1p(-p[0]);
  std::vector<Real> sums = {0};
  for (int k = 1; k <= kSummedTerms; ++k) {
    sums.push_back(sums.back() + std::exp(-rate * k) / k);
  }
  return Within(0, 99 / rate + 1, [=](Real k) {
    return k <= kSummedTerms ? sums[static_cast<size_t>(k)] / whole
                             : 1 - bm::expint(1, rate * (k + 0.5L)) / whole;
  });
}

Cdf ZipfCdf(P p) {
  std::vector<Real> sums = {0};
  for (int k = 1; k <= kSummedTerms; ++k) {
    sums.push_back(sums.back() + std::pow(k, -p[0]));
  }
  const auto sum = [=, b = p[0] - 1](Real k) {
    constexpr Real kStart = kSummedTerms + 0.5L;
    if (k < kStart) return sums[static_cast<size_t>(k)];
    return sums.back() - std::pow(kStart, -b) *
                             std::expm1(-b * std::log((k + 0.5L) / kStart)) / b;
  };
  return Within(0, INFINITY, [=](Real k) { return sum(k) / sum(0x1p63L); });
}

}  // namespace philox::test::cdfs
