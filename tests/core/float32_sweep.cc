// Measures the float32 math on every input, then pairs the worst radii of the
// normal with its worst angles. Exits with 1 if a stated bound fails.

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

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
  }

  std::vector<uint32_t> Report(const char* name, double bound) {
    std::vector<uint32_t> inputs;
    double error = 0;
    for (; !kept_.empty(); kept_.pop()) {
      error = kept_.top().first;
      inputs.push_back(kept_.top().second);
    }
    std::printf("%-28s %.3f at 0x%08x (bound %g)\n", name, error, inputs.back(),
                bound);
    all_within_bounds &= error <= bound;
    return inputs;
  }

 private:
  static constexpr size_t kKept = 4096;
  using Entry = std::pair<double, uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> kept_;
};

// Double is exact enough for float32, and long double takes ten times as long.
double Ulps(float got, double want) {
  const auto binade = internal::BitCast<uint64_t>(want) & uint64_t{0x7FF} << 52;
  return std::abs(got - want) * 0x1p23 /
         std::max(internal::BitCast<double>(binade), 0x1p-126);
}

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
  Worst radii;
  Worst angles;
  for (uint64_t word = 0; word >> 32 == 0; ++word) {
    const Exact<uint32_t> w = static_cast<uint32_t>(word);
    const Exact<float> u = math::UnitOpen(w);
    // Relative, because a radius's ULP is least at the top of its binade.
    const double r = std::sqrt(-2 * std::log(double{u.raw}));
    if (word == 0 || u.raw != math::UnitOpen(w - 1).raw) {
      radii.Add(std::abs(Sqrt(math::Log<-2>(u)).raw / r - 1) * 0x1p24, w.raw);
    }
    const Exact<float> x = math::UnitSigned(w);
    if (word >> 31 != 0 || x.raw == math::UnitSigned(w - 1).raw) continue;
    angles.Add(
        0x1p24 *
            std::max(
                std::abs(math::SinHalfPi(x).raw - std::sin(M_PI_2 * x.raw)),
                std::abs(math::CosHalfPi(x).raw - std::cos(M_PI_2 * x.raw))),
        w.raw);
  }
  const auto worst_radii = radii.Report("radius, relative, in 2^-24", 2);
  const auto worst_angles = angles.Report("sine or cosine, in 2^-24", 3);
  Worst pairs;
  for (const uint32_t radius : worst_radii) {
    for (const uint32_t angle : worst_angles) {
      pairs.Add(test::NormalError(radius, angle), radius);
    }
  }
  pairs.Report("normal, ULP of its radius", 5);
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
  SweepNormal();
}

}  // namespace
}  // namespace philox

int main() {
  philox::SweepAll();
  return philox::all_within_bounds ? 0 : 1;
}
