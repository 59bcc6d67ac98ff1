#include "benchmarks/rows.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>

#include "benchmark/benchmark.h"
#include "philox/kernels/cpu/fill.h"
#include "text/job.h"

namespace philox::bench {
namespace {

// clang-format off
constexpr const char* kFills[] = {
    "bits uint32",
    "uniform float32", "uniform float64", "uniform float16", "uniform bfloat16",
    "normal float32", "normal float64", "normal float16", "normal bfloat16",
    "normal complex64", "normal complex128",
    "integers int32 high=1000", "integers int64 high=1e12",
    "bernoulli bool p=0.3", "bernoulli_bits uint8 p=0.3",
    "exponential float32", "exponential float64",
    "lognormal float32", "lognormal float64",
    "gumbel float32", "laplace float32", "cauchy float32", "rayleigh float32",
    "truncated_normal float32", "truncated_normal float32 low=3 high=inf",
    "gamma float32 shape=2.5", "gamma float32 shape=0.3", "gamma float64 shape=2.5",
    "gamma float32 shape=100", "beta float32 a=2 b=5", "beta float32 a=0.5 b=0.5",
    "chisquare float32 df=7", "standard_t float32 df=5",
    "poisson int32 lam=0.5", "poisson int32 lam=10", "poisson int32 lam=40",
    "poisson int32 lam=1000", "poisson int32 lam=1e5",
    "binomial int32 n=10 p=0.3", "binomial int32 n=1000 p=0.3",
    "truncated_normal bfloat16", "logistic float32", "pareto float32 a=3", "power float32 a=3",
    "weibull float32 a=1.5", "triangular float32", "rademacher float32", "maxwell float32",
    "roots_of_unity complex64 n=3", "wald float32 mean=3 scale=2", "vonmises float32 mu=1 kappa=4",
    "loggamma float32 shape=2.5", "generalized_normal float32 p=1.5", "f float32 dfnum=5 dfden=12",
    "noncentral_chisquare float32 df=5 nonc=3", "noncentral_f float32 dfnum=5 dfden=12 nonc=3",
    "geometric int32 p=0.3", "logseries int32 p=0.8", "negative_binomial int32 n=5 p=0.3",
    "hypergeometric int32 ngood=50 nbad=50 nsample=20",
    "hypergeometric int32 ngood=500 nbad=700 nsample=300", "zipf int64 a=2",
};

// The first parameter of these is an array as long as the output.
constexpr const char* kFillsFromArrays[] = {
    "normal float32", "gamma float32 shape=2.5", "poisson int32 lam=10",
    "binomial int32 n=10 p=0.3",
};
// clang-format on

// A number is the length of a row; "pitch" rows are apart in memory too.
constexpr const char* kLayouts[] = {
    "misaligned", "window 4096", "window 4099",     "window 1000", "window 64",
    "window 13",  "pitch 4099",  "transposed 4096", "stride 2",    "list 24",
    "list 3",     "batch 4096",  "batch 64",
};

}  // namespace

Arguments Row::Distribution() const {
  return text::ParseDistribution(text::ParseLabel(fill));
}

uint64_t Row::Bytes() const {
  return elements * Distribution().schema().value.size;
}

std::string Row::Name(const std::string& device, const std::string& who) const {
  return device + "/" + fill + "/" + layout + "/" + std::to_string(elements) +
         "/" + who;
}

Call MakeCall(const Row& row, const Arena& arena) {
  Call call = {row.Distribution(),
               StateInput::Of(HostState(arena.state).words, true),
               {arena.out, row.elements, {}},
               {}};
  const Schema& type = call.arguments.schema();
  std::istringstream words(row.layout);
  std::string layout;
  uint64_t length = 1;
  words >> layout >> length;
  const uint64_t rows = row.elements / length;
  const auto upload = [&](const auto& values) {
    arena.upload(arena.input, values.data(), values.size() * sizeof(values[0]));
  };
  if (length != 1) call.out.shape = {rows, length};

  if (layout == "misaligned") {
    call.out.data = arena.out + type.value.size;
  } else if (layout == "window" || layout == "pitch") {
    call.where = Window{{uint64_t{1} << 40, 4 * length}, {12345, length}};
    if (layout == "pitch") call.out.strides = {length + 6, 1};
  } else if (layout == "transposed") {
    call.out.strides = {1, rows};
  } else if (layout == "stride") {
    call.out = {arena.out, row.elements, length};
  } else if (layout == "list") {
    std::vector<int32_t> indices(rows);
    std::iota(indices.begin(), indices.end(), 0);
    std::shuffle(indices.begin(), indices.end(), std::minstd_rand(1));
    upload(indices);
    call.where = IndexList{
        {reinterpret_cast<int32_t*>(arena.input), rows}, rows, length};
  } else if (layout == "batch") {
    std::vector<State> states(rows);
    State parent;
    Split(parent, states.data(), rows);
    upload(states);
    call.state = StateInput::OfBatch(
        HostStates(reinterpret_cast<State*>(arena.input), rows).words, true);
  } else if (layout == "arrays") {
    // As long as the output, and holding the first parameter's value.
    const Argument& first = type.arguments.at(0);
    const auto* value = static_cast<const char*>(call.arguments.scalars());
    VisitDType(first.type.dtype, [&](auto zero) {
      using T = decltype(zero);
      if constexpr (std::is_floating_point_v<T>) {
        upload(std::vector(row.elements,
                           internal::FromBytes<T>(value + first.offset)));
      }
    });
    call.arguments.Set(0, AnyView{arena.input, row.elements, {}});
  }
  return call;
}

std::vector<Row> RowsOfSize(uint64_t bytes) {
  std::vector<Row> rows;
  for (const char* fill : kFills) {
    rows.push_back({fill, "contiguous", 1});
    rows.back().elements = bytes / rows.back().Bytes();
  }
  for (const char* fill : {"uniform float32", "normal float32"}) {
    for (const std::string layout : kLayouts) {
      const size_t space = layout.find(' ');
      const uint64_t length =
          space == std::string::npos ? 1 : std::stoul(layout.substr(space));
      const uint64_t room = bytes / (layout == "stride 2" ? 8 : 4);
      rows.push_back({fill, layout, room / length * length});
    }
  }
  for (const char* fill : kFillsFromArrays) {
    rows.push_back({fill, "arrays", std::min<uint64_t>(bytes / 4, 1 << 26)});
  }
  return rows;
}

std::vector<Row> SizeRows(const std::vector<uint64_t>& sizes) {
  std::vector<Row> rows;
  rows.reserve(sizes.size());
  for (const uint64_t size : sizes) {
    rows.push_back({"normal float32", "contiguous", size});
  }
  return rows;
}

std::vector<OpRow> OpRows(uint64_t elements, const Arena& arena) {
  const auto view = [&](auto zero, const Shape& shape) {
    return View<const decltype(zero)>(
        reinterpret_cast<decltype(zero)*>(arena.input), shape);
  };
  const auto row = [&](const char* fill, uint64_t bytes_each, const auto& op,
                       const Shape& shape) {
    return OpRow{{fill, "contiguous", elements},
                 elements * bytes_each,
                 {ArgumentsOf(op),
                  StateInput::Of(HostState(arena.state).words, true),
                  {arena.out, shape, {}},
                  {}}};
  };
  const uint64_t vocabulary = std::min<uint64_t>(elements, 131072);
  const uint64_t batch = std::min<uint64_t>(elements / vocabulary, 256);
  OpRow categorical = row(
      "categorical float32", 4,
      Categorical<float>::FromLogits(view(0.f, {batch, vocabulary})), batch);
  categorical.row.elements = batch * vocabulary;
  categorical.bytes = batch * vocabulary * 4;
  return {
      row("permutation int64", 8, Permutation{elements}, elements),
      row("dirichlet float32", 4, Dirichlet<float>{view(0.f, 8)},
          {elements / 8, 8}),
      categorical,
      row("dropout bfloat16", 4,
          Dropout<BFloat16>{view(BFloat16{}, elements), 0.1}, elements),
      row("dropout float32", 8, Dropout<float>{view(0.f, elements), 0.1},
          elements),
      row("stochastic_round bfloat16", 6,
          StochasticRound<BFloat16>{view(0.f, elements)}, elements),
  };
}

void UploadOpInput(uint64_t elements, const Arena& arena) {
  std::vector<float> values(elements);
  cpu::FillAt(Uniform<float>{1, 4}, State{}, values);
  arena.upload(arena.input, values.data(), elements * sizeof(float));
}

void Register(const std::string& name, uint64_t bytes,
              const std::function<double()>& measure) {
  const auto run = [=](benchmark::State& state) {
    for ([[maybe_unused]] auto once : state) state.SetIterationTime(measure());
    state.SetBytesProcessed(static_cast<int64_t>(bytes));
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseManualTime()
      ->Iterations(1);
}

int RunBenchmarks(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}

}  // namespace philox::bench
