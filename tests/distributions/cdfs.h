// Distribution functions in long double, from Boost.Math or from definitions.

#ifndef PHILOX_TESTS_DISTRIBUTIONS_CDFS_H_
#define PHILOX_TESTS_DISTRIBUTIONS_CDFS_H_

#include <functional>
#include <vector>

#include "philox/kernels/dtype.h"

namespace philox::test::cdfs {

using Real = long double;
using Cdf = std::function<Real(Real)>;
// The parameters as the sampler holds them, rounded to their own types.
using P = const std::vector<Real>&;

Real Phi(Real z);

// Boost's series take too long past a variance of 1e8. This expansion is then
// within 1e-8 in the middle, and within 1e-4 of a tail of 1e-8.
inline constexpr Real kEdgeworthVariance = 1e8;
Cdf Edgeworth(Real mean, Real variance, Real skew);

// `cdf` is only asked about the bulk, outside which Boost may overflow.
Cdf Within(Real low, Real high, const Cdf& cdf);

Cdf Linear(Real low, Real high);
Cdf GammaCdf(Real shape, Real scale);
Cdf LogGammaCdf(Real shape);
Cdf GeneralizedNormalCdf(P p);
Cdf TruncatedCdf(P p);
Cdf LargeBetaCdf(P p);
Cdf FisherCdf(P p);  // With a noncentrality, if there is a third parameter.
Cdf NoncentralChiSquareCdf(P p);
Cdf WaldCdf(P p);
Cdf VonMisesCdf(P p);

Cdf PoissonCdf(Real mean);
Cdf BinomialCdf(P p);
Cdf NegativeBinomialCdf(P p);
Cdf HypergeometricCdf(P p);
Cdf LogSeriesCdf(P p);
Cdf ZipfCdf(P p);
// A byte of eight independent bits.
Cdf PackedBitsCdf(P p);
// Every value of an integer type is as likely.
Cdf WholeRangeCdf(DType dtype);

}  // namespace philox::test::cdfs

#endif  // PHILOX_TESTS_DISTRIBUTIONS_CDFS_H_
