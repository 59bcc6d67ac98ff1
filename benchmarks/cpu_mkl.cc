// oneMKL's Philox generator on the CPU rows, with the best of its methods.
// MKL_ENABLE_INSTRUCTIONS=AVX2 holds it to that instruction set.

#include <mkl_vsl.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "benchmarks/cpu_timing.h"
#include "benchmarks/rows.h"

namespace philox::bench {
namespace {

// `methods` are numbered from 0, and `call(method, n)` fills the output.
struct Peer {
  int methods;
  std::function<int(int, int)> call;
};

std::map<std::string, Peer> Peers(VSLStreamStatePtr s, void* out) {
  auto* const f = static_cast<float*>(out);
  auto* const d = static_cast<double*>(out);
  auto* const i = static_cast<int*>(out);
  auto* const u = static_cast<unsigned*>(out);
  // clang-format off
  return {
      {"bits uint32", {1, [=](int m, int n) { return viRngUniformBits32(m, s, n, u); }}},
      {"uniform float32", {1, [=](int m, int n) { return vsRngUniform(m, s, n, f, 0, 1); }}},
      {"uniform float64", {1, [=](int m, int n) { return vdRngUniform(m, s, n, d, 0, 1); }}},
      {"normal float32", {3, [=](int m, int n) { return vsRngGaussian(m, s, n, f, 0, 1); }}},
      {"normal float64", {3, [=](int m, int n) { return vdRngGaussian(m, s, n, d, 0, 1); }}},
      {"integers int32 high=1000", {1, [=](int m, int n) { return viRngUniform(m, s, n, i, 0, 1000); }}},
      {"bernoulli bool p=0.3", {1, [=](int m, int n) { return viRngBernoulli(m, s, n, i, 0.3); }}},
      {"exponential float32", {1, [=](int m, int n) { return vsRngExponential(m, s, n, f, 0, 1); }}},
      {"exponential float64", {1, [=](int m, int n) { return vdRngExponential(m, s, n, d, 0, 1); }}},
      {"lognormal float32", {2, [=](int m, int n) { return vsRngLognormal(m, s, n, f, 0, 1, 0, 1); }}},
      {"lognormal float64", {2, [=](int m, int n) { return vdRngLognormal(m, s, n, d, 0, 1, 0, 1); }}},
      {"gumbel float32", {1, [=](int m, int n) { return vsRngGumbel(m, s, n, f, 0, 1); }}},
      {"laplace float32", {1, [=](int m, int n) { return vsRngLaplace(m, s, n, f, 0, 1); }}},
      {"cauchy float32", {1, [=](int m, int n) { return vsRngCauchy(m, s, n, f, 0, 1); }}},
      {"gamma float32 shape=2.5", {1, [=](int m, int n) { return vsRngGamma(m, s, n, f, 2.5f, 0, 1); }}},
      {"gamma float32 shape=0.3", {1, [=](int m, int n) { return vsRngGamma(m, s, n, f, 0.3f, 0, 1); }}},
      {"gamma float32 shape=100", {1, [=](int m, int n) { return vsRngGamma(m, s, n, f, 100, 0, 1); }}},
      {"gamma float64 shape=2.5", {1, [=](int m, int n) { return vdRngGamma(m, s, n, d, 2.5, 0, 1); }}},
      {"beta float32 a=2 b=5", {1, [=](int m, int n) { return vsRngBeta(m, s, n, f, 2, 5, 0, 1); }}},
      {"beta float32 a=0.5 b=0.5", {1, [=](int m, int n) { return vsRngBeta(m, s, n, f, 0.5f, 0.5f, 0, 1); }}},
      {"chisquare float32 df=7", {1, [=](int m, int n) { return vsRngChiSquare(m, s, n, f, 7); }}},
      // The second Poisson method is a rounded normal, and so not a peer.
      {"poisson int32 lam=10", {1, [=](int m, int n) { return viRngPoisson(m, s, n, i, 10); }}},
      {"poisson int32 lam=0.5", {1, [=](int m, int n) { return viRngPoisson(m, s, n, i, 0.5); }}},
      {"poisson int32 lam=40", {1, [=](int m, int n) { return viRngPoisson(m, s, n, i, 40); }}},
      {"poisson int32 lam=1e5", {1, [=](int m, int n) { return viRngPoisson(m, s, n, i, 1e5); }}},
      {"poisson int32 lam=1000", {1, [=](int m, int n) { return viRngPoisson(m, s, n, i, 1000); }}},
      {"binomial int32 n=10 p=0.3", {1, [=](int m, int n) { return viRngBinomial(m, s, n, i, 10, 0.3); }}},
      {"binomial int32 n=1000 p=0.3", {1, [=](int m, int n) { return viRngBinomial(m, s, n, i, 1000, 0.3); }}},
  };
  // clang-format on
}

void RegisterAll(void* out) {
  VSLStreamStatePtr stream = nullptr;
  vslNewStream(&stream, VSL_BRNG_PHILOX4X32X10, 1);
  const char* const held_to = std::getenv("MKL_ENABLE_INSTRUCTIONS");
  const std::string who =
      held_to == nullptr ? "oneMKL" : std::string("oneMKL ") + held_to;
  const std::map<std::string, Peer> peers = Peers(stream, out);
  std::vector<Row> rows = RowsOfSize(kCacheBytes);
  for (const Row& row : CpuSizeRows()) rows.push_back(row);
  for (const Row& row : rows) {
    if (row.layout != "contiguous" || peers.count(row.fill) == 0) continue;
    Register(row.Name("cpu", who), row.Bytes(), [=, peer = peers.at(row.fill)] {
      double best = 1e9;
      for (int method = 0; method < peer.methods; ++method) {
        best = std::min(
            best, TimeOnCpu([&] {
              if (peer.call(method, static_cast<int>(row.elements)) !=
                  VSL_STATUS_OK) {
                throw std::runtime_error("oneMKL failed on " + row.fill);
              }
            }));
      }
      return best;
    });
  }
}

}  // namespace
}  // namespace philox::bench

int main(int argc, char** argv) {
  philox::bench::RegisterAll(std::aligned_alloc(4096, size_t{1} << 27));
  return philox::bench::RunBenchmarks(argc, argv);
}
