#include <xxhash.h>

#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.h"
#include "cli/device.h"
#include "cli/interrupt.h"
#include "cli/npy.h"
#include "cli/parse.h"
#include "cli/progress.h"
#include "cli/state_file.h"
#include "philox/kernels/plan.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/runtime_distribution.h"
#include "philox/state_io/atomic_file.h"

namespace philox::cli {
namespace {

struct FillFlags {
  std::optional<std::string> seed;
  StateFile state;
  std::string shape;
  std::string dtype;
  std::map<size_t, std::optional<std::string>> parameters;
  std::string device = "cpu";
  int threads = 0;
  std::optional<std::string> out;
};

// NumPy's limit, and what keeps a .npy header short.
constexpr size_t kMaxNpyRank = 32;

uint64_t CountElements(const std::vector<uint64_t>& shape, size_t value_size) {
  if (shape.size() > kMaxNpyRank) {
    internal::Refuse("--shape has ", shape.size(), " sizes; the limit is ",
                     kMaxNpyRank);
  }
  int64_t bytes = static_cast<int64_t>(value_size);
  for (const uint64_t extent : shape) {
    if (__builtin_mul_overflow(bytes, std::max<uint64_t>(extent, 1), &bytes)) {
      internal::Refuse("--shape makes an array of 2^63 bytes or more");
    }
  }
  const bool empty = std::count(shape.begin(), shape.end(), 0) != 0;
  return empty ? 0 : bytes / value_size;
}

struct Result {
  uint64_t digest;
  double fill_seconds;
  double total_seconds;
};

// Makes the array part by part. `file` may be null.
Result Generate(const AnyDistribution& distribution, const State& state,
                uint64_t size, Device& device, internal::AtomicFile* file) {
  const size_t value_size = distribution.type.value.size;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> hash(
      XXH3_createState(), XXH3_freeState);
  XXH3_64bits_reset(hash.get());
  ProgressBar progress;
  double fill_seconds = 0;
  for (uint64_t done = 0; done < size;) {
    CheckForInterrupt();
    const uint64_t count = std::min(size - done, kPartBytes / value_size);
    const Device::Part part =
        device.Fill(distribution, state, count, {size, done});
    fill_seconds += part.seconds;
    XXH3_64bits_update(hash.get(), part.values, count * value_size);
    if (file != nullptr) file->Write(part.values, count * value_size);
    done += count;
    progress.Show(static_cast<double>(done) / static_cast<double>(size));
  }
  if (file != nullptr) file->Commit();
  return {XXH3_64bits_digest(hash.get()), fill_seconds,
          progress.ElapsedSeconds()};
}

void RunFill(const std::string& name, const FillFlags& flags) {
  if (!flags.seed && flags.state.path.empty()) {
    internal::Refuse("fill needs --seed or --state");
  }
  RuntimeDistribution chosen(name, ParseDType("--dtype", flags.dtype));
  for (const auto& [index, text] : flags.parameters) {
    if (text) ParseParameter(*text, index, chosen);
  }
  const AnyDistribution distribution = chosen.Erase();
  internal::CheckParameters(distribution);
  const ElementType& element = distribution.type.value;
  const std::vector<uint64_t> shape = ParseShape("--shape", flags.shape);
  const uint64_t size = CountElements(shape, element.size);
  const std::unique_ptr<Device> device =
      flags.device == "cuda" ? OpenCuda() : OpenCpu(flags.threads);

  State start;
  Result result = {};
  const auto write_array = [&] {
    DeferInterrupts();
    std::optional<internal::AtomicFile> file;
    if (flags.out) {
      const std::string header = NpyHeader(element, shape);
      file.emplace(*flags.out, WaitNotice(*flags.out));
      file->ExpectSize(header.size() + size * element.size);
      file->Write(header.data(), header.size());
    }
    result =
        Generate(distribution, start, size, *device, file ? &*file : nullptr);
  };
  if (flags.seed) {
    start = ParseSeed("--seed", *flags.seed);
    write_array();
  } else {
    if (flags.out && flags.state.IsAt(*flags.out)) {
      internal::Refuse("--out ", *flags.out, " is the state file");
    }
    flags.state.Update(
        [&](Checkpoint& checkpoint) {
          State& saved = flags.state.Select(checkpoint);
          start = saved;
          saved = Skip(start, distribution.type.BlocksFor(size));
        },
        /*before_commit=*/write_array);
  }

  // The report stays out of an array that goes to standard output.
  const double gigabytes = static_cast<double>(size * element.size) / 1e9;
  std::fprintf(flags.out == "/dev/stdout" ? stderr : stdout,
               "values  %" PRIu64
               " %s %s\n"
               "from    %s\n"
               "device  %s\n"
               "speed   %.2f GB/s to generate; %.3f s in all\n"
               "xxh3    %016" PRIx64 "\n",
               size, NameOf(element.dtype).data(), name.c_str(),
               ToText(start).c_str(), device->Describe().c_str(),
               size == 0 ? 0 : gigabytes / result.fill_seconds,
               result.total_seconds, result.digest);
}

// NumPy's defaults, and whole words for raw bits.
int Preference(const Descriptor* type) {
  switch (type->value.dtype) {
    case DType::kFloat64:
    case DType::kInt64:
      return 2;
    case DType::kUint32:
      return 1;
    default:
      return 0;
  }
}

void AddDistribution(const std::vector<const Descriptor*>& types,
                     CLI::App& fill) {
  const Descriptor& usual = **std::max_element(
      types.begin(), types.end(),
      [](auto* a, auto* b) { return Preference(a) < Preference(b); });
  std::string dtypes;
  for (const Descriptor* type : types) {
    dtypes +=
        (dtypes.empty() ? "" : ", ") + std::string(NameOf(type->value.dtype));
  }
  const auto flags = std::make_shared<FillFlags>();
  flags->dtype = NameOf(usual.value.dtype);

  CLI::App& app = *fill.add_subcommand(usual.name, dtypes);
  app.ignore_case();
  app.add_option("--seed", flags->seed, kSeedHelp)
      ->excludes(flags->state.AddFlags(
          app, "--state", "Or draw from this file, and advance it"));
  app.add_option("--shape", flags->shape, "Such as 4096,4096")->required();
  app.add_option("--dtype", flags->dtype, dtypes)->capture_default_str();
  const RuntimeDistribution defaults(usual);
  for (size_t i = 0; i < usual.parameters.size(); ++i) {
    const ParameterInfo& parameter = usual.parameters[i];
    app.add_option(FlagOf(parameter), flags->parameters[i], parameter.limits)
        ->default_str(FormatParameter(usual, defaults.Erase().scalars, i));
  }
  app.add_option("--device", flags->device, "The values are the same on both")
      ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case))
      ->capture_default_str();
  app.add_option("--threads", flags->threads, "For the CPU; 0 is all cores")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
  app.add_option("--out", flags->out, "The .npy file to write");
  app.callback([flags, &usual] { RunFill(usual.name, *flags); });
}

}  // namespace

void AddFillCommand(CLI::App& app) {
  CLI::App& fill = *app.add_subcommand(
      "fill", "Make an array, and report the speed and a digest of its bytes");
  fill.require_subcommand(1);
  std::map<std::string, std::vector<const Descriptor*>> families;
  for (const Descriptor& type : Catalog()) families[type.name].push_back(&type);
  for (const auto& [name, types] : families) AddDistribution(types, fill);
}

}  // namespace philox::cli
