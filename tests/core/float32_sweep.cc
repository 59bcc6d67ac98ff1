// Measures the float32 math on every input, then pairs the worst radii of the
// normal with its worst angles. Exits with 1 if a stated bound fails.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "philox/math/exp.h"
#include "philox/math/log.h"
#include "philox/math/sincos.h"
#include "tests/core/accuracy.h"

namespace philox {
namespace {

using math::Exact;

bool all_within_bounds = true;

// Keeps the inputs with the largest errors.
class Worst {
 public:
  void Add(double error, uint32_t input) {
    if (kept_.size() == kKept) {
      if (error <= kept_.top().first) return;
      kept_.pop();
    }
    kept_.emplace(error, input);
    largest_ = std::max(largest_, error);
  }

  double largest() const { return largest_; }

  std::vector<uint32_t> Report(const char* name, double bound) {
    std::vector<uint32_t> inputs;
    for (; !kept_.empty(); kept_.pop()) {
      inputs.push_back(kept_.top().second);
    }
    std::printf("%-28s %.3f at 0x%08x (bound %g)\n", name, largest_,
                inputs.back(), bound);
    all_within_bounds &= largest_ <= bound;
    return inputs;
  }

 private:
  static constexpr size_t kKept = 4096;
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> kept_;
  double largest_ = 0;
};

double Ulp(double x) {
  const auto binade = internal::BitCast<uint64_t>(x) & uint64_t{0x7FF} << 52;
  return 0x1p-23 * std::max(internal::BitCast<double>(binade), 0x1p-126);
}

// Double is exact enough for float32, and long double takes ten times as long.
double Ulps(float got, double want) { return std::abs(got - want) / Ulp(want); }

// Over all floats in [low, high], which are not negative.
template <typename Error>
void Sweep(const char* name, float low, float high, double bound, Error error) {
  Worst worst;
  for (auto bits = internal::BitCast<uint32_t>(low);
       bits <= internal::BitCast<uint32_t>(high); ++bits) {
    worst.Add(error(internal::BitCast<float>(bits)), bits);
  }
  worst.Report(name, bound);
}

void SweepNormal() {
  Worst angles;
  for (uint64_t wide = 0; wide >> 32 == 0; ++wide) {
    const auto word = static_cast<uint32_t>(wide);
    const Exact<float> x = math::UnitSigned(Exact<uint32_t>(word));
    if (x.raw == math::UnitSigned(Exact<uint32_t>(word - 1)).raw) continue;
    const double sine = math::SinHalfPi(x).raw - std::sin(M_PI_2 * x.raw);
    const double cosine = math::CosHalfPi(x).raw - std::cos(M_PI_2 * x.raw);
    angles.Add(0x1p24 * std::max(std::abs(sine), std::abs(cosine)), word);
  }
  const auto worst_angles = angles.Report("sine or cosine, in 2^-24", 3);

  // With any angle, a normal's error is at most the radius's own, plus the
  // radius times the angle's, plus the rounding of their product.
  Worst radii;
  for (uint64_t word = 0; word >> 32 == 0; ++word) {
    const Exact<uint32_t> w = static_cast<uint32_t>(word);
    const Exact<float> u = math::UnitOpen(w);
    if (u.raw == math::UnitOpen(w - 1).raw) continue;
    const double r = std::sqrt(-2 * std::log(double{u.raw}));
    const double own = std::abs(Sqrt(math::Log<-2>(u)).raw - r);
    radii.Add((own + r * angles.largest() * 0x1p-24) / Ulp(r) + 0.5, w.raw);
  }
  const auto worst_radii = radii.Report("normal, proven for all pairs", 5);
  Worst pairs;
  for (const uint32_t radius : worst_radii) {
    for (const uint32_t angle : worst_angles) {
      pairs.Add(test::NormalError(radius, angle), radius);
    }
  }
  pairs.Report("normal, worst pair seen", 5);
}

void SweepAll() {
  using Format = math::Format<float>;
  Sweep("Log, ULP", Format::kSmallestNormal, Format::kLargest, 2, [](float x) {
    return Ulps(math::Log(Exact<float>(x)).raw, std::log(double{x}));
  });
  Sweep("SinHalfPi, ULP", 0, 1, 3, [](float x) {
    return Ulps(math::SinHalfPi(Exact<float>(x)).raw, std::sin(M_PI_2 * x));
  });
  Sweep("CosHalfPi, in 2^-24", 0, 1, 3, [](float x) {
    return 0x1p24 * std::abs(math::CosHalfPi(Exact<float>(x)).raw -
                             std::cos(M_PI_2 * x));
  });
  Sweep("Exp2, ULP", 0, 126, 1.5, [](float x) {
    return std::max(
        Ulps(math::Exp2(Exact<float>(x)).raw, std::exp2(double{x})),
        Ulps(math::Exp2(Exact<float>(-x)).raw, std::exp2(-double{x})));
  });
  Sweep("ExpOfNegative, ULP", 0, INFINITY, 1.5, [](float x) {
    return Ulps(math::ExpOfNegative(Exact<float>(-x)).raw,
                std::exp(-double{x}));
  });
  SweepNormal();
}

}  // namespace
}  // namespace philox

int main() {
  philox::SweepAll();
  return philox::all_within_bounds ? 0 : 1;
}
