#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <variant>
#include <vector>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/interrupt.h"
#include "cli/npy.h"
#include "cli/progress.h"
#include "cli/standard_streams.h"
#include "cli/state_file.h"
#include "conformance/hash.h"
#include "philox/kernels/refuse.h"
#include "philox/kernels/run.h"
#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_update.h"
#include "philox/state_io/writer_lock.h"
#include "text/job.h"
#include "text/parse.h"

namespace philox::cli {
namespace {

struct FillFlags {
  std::optional<std::string> seed;
  StateFile state;
  std::optional<std::string> shape;
  std::string dtype;
  ArgumentFlags arguments;
  std::string device = "cpu";
  int threads = 0;
  std::optional<std::string> out;
};

// NumPy's limit, and what keeps a .npy header short.
constexpr size_t kMaxNpyRank = 32;

// Outputs are made in parts of this size, which bounds the memory used.
constexpr size_t kPartBytes = size_t{16} << 20;

// --shape counts rows, so as in NumPy, a Dirichlet draw adds a dimension.
std::vector<uint64_t> ShapeOf(const text::Job& job,
                              const std::optional<std::string>& flag) {
  const ShapeRule& rule = job.arguments().schema().shape;
  if (!flag) {
    if (rule.takes_size && rule.default_size == nullptr) {
      Refuse("--shape is required");
    }
    const Shape shape = job.arguments().OutputShape();
    return {shape.begin(), shape.end()};
  }
  std::vector<uint64_t> shape = text::ParseShape("--shape", *flag);
  if (job.arguments().EventSize() || !rule.takes_size) {
    shape.push_back(job.row_size());
  }
  return shape;
}

uint64_t CountElements(const std::vector<uint64_t>& shape, size_t value_size) {
  if (shape.size() > kMaxNpyRank) {
    Refuse("--shape has ", shape.size(), " sizes; the limit is ", kMaxNpyRank);
  }
  int64_t bytes = static_cast<int64_t>(value_size);
  for (const uint64_t extent : shape) {
    if (__builtin_mul_overflow(bytes, std::max<uint64_t>(extent, 1), &bytes)) {
      Refuse("the array would take 2^63 bytes or more; give a smaller --shape");
    }
  }
  const bool empty = std::count(shape.begin(), shape.end(), 0) != 0;
  return empty ? 0 : bytes / value_size;
}

struct Result {
  std::string digest;
  double fill_seconds;
  double total_seconds;
};

// Makes the array part by part. `file` may be null.
Result Generate(const text::Job& job, const State& state, uint64_t total_rows,
                const Target& target, bool on_cpu, AtomicFile* file) {
  const uint64_t rows_per_part =
      std::min(total_rows, kPartBytes / job.BytesOf(1));
  const std::shared_ptr<void> out = target.Allocate(job.BytesOf(rows_per_part));
  std::vector<char> copy(on_cpu ? 0 : job.BytesOf(rows_per_part));
  // A GPU's first launch also loads the kernel, which is no part of its speed.
  if (!on_cpu) job.Fill(state, {total_rows, 0, rows_per_part}, out.get());

  conformance::Hash hash;
  ProgressBar progress;
  double fill_seconds = 0;
  for (uint64_t done = 0; done < total_rows;) {
    CheckForInterrupt();
    const text::Rows rows = {total_rows, done,
                             std::min(total_rows - done, rows_per_part)};
    fill_seconds +=
        target.SecondsFor([&] { job.Fill(state, rows, out.get()); });
    const size_t bytes = job.BytesOf(rows.count);
    if (!on_cpu) target.Copy(out.get(), bytes, copy.data());
    const void* const values = on_cpu ? out.get() : copy.data();
    hash.Add(values, bytes, job.arguments().schema().value);
    if (file != nullptr) file->Write(values, bytes);
    done += rows.count;
    progress.Show(static_cast<double>(done) / static_cast<double>(total_rows));
  }
  if (file != nullptr) file->Sync();
  return {hash.Digest(), fill_seconds, progress.ElapsedSeconds()};
}

// Call this once the state is staged, so that its draft and lock are seen too.
void CheckHoldsNoState(const std::string& out) {
  if (IsCheckpointFile(out) || WriterLock::IsHeldByThisThread(out)) {
    Refuse("--out ", out,
           " is a state file, or the lock of one; choose another name");
  }
}

// The output goes first, so that a run that fails can be repeated.
void Commit(std::optional<AtomicFile>& output,
            std::optional<CheckpointUpdate>& state) {
  if (state) state->CheckNoOtherWriter();
  if (output) output->Commit();
  try {
    if (state) state->Commit();
  } catch (const std::system_error& error) {
    if (!output) throw;
    throw std::runtime_error(output->destination().name.string() +
                             " was written, but discard it: " + error.what());
  }
}

void RunFill(const Schema& usual, const FillFlags& flags) {
  if (!flags.seed && flags.state.path.empty()) {
    Refuse("fill needs --seed or --state");
  }
  const DType dtype = text::ParseDType("--dtype", flags.dtype);
  if (!usual.dtypes.Has(dtype)) {
    Refuse(usual.name, ": --dtype must be one of ", usual.dtypes.Names(),
           ", but is ", NameOf(dtype));
  }
  const Schema schema = flags.arguments.Rename(usual.WithDType(dtype));
  const CpuTarget cpu({flags.threads});
  const text::Job checked(schema, flags.arguments.Given(), cpu);
  checked.arguments().Check();
  const ElementType& element = schema.value;
  const std::vector<uint64_t> shape = ShapeOf(checked, flags.shape);
  const uint64_t size = CountElements(shape, element.size);
  const uint64_t rows = size / checked.row_size();
  // An empty part of the array has all the checks and the cost of the whole.
  const Uint128 blocks = checked.Fill(State(), {rows, 0, 0}, nullptr).counter;

  const bool on_cpu = flags.device == "cpu";
  const std::unique_ptr<Target> gpu = on_cpu ? nullptr : cuda::MakeTarget(0);
  const Target& target = on_cpu ? static_cast<const Target&>(cpu) : *gpu;
  const std::string device = target.Describe();
  const text::Job job(schema, flags.arguments.Given(), target);

  // Whatever can fail comes before the output and the state are put in place.
  std::optional<CheckpointUpdate> update;
  State start;
  if (flags.seed) {
    start = text::ParseSeed("--seed", *flags.seed);
  } else {
    update.emplace(flags.state.path, /*create=*/false,
                   WaitingFor(flags.state.path));
    State& saved = flags.state.Select(update->checkpoint());
    start = std::exchange(saved, Skip(saved, blocks));
    update->Stage();
  }
  DeferInterrupts();
  const bool to_stdout = flags.out && IsStandardOutput(*flags.out);
  std::optional<AtomicFile> file;
  if (flags.out) {
    CheckHoldsNoState(*flags.out);
    if (to_stdout) {
      file.emplace(*flags.out, STDOUT_FILENO, WaitingFor(*flags.out));
    } else {
      file.emplace(*flags.out, WaitingFor(*flags.out));
    }
    const std::string header = NpyHeader(element, shape);
    file->ExpectSize(header.size() + size * element.size);
    file->Write(header.data(), header.size());
  }
  const Result result =
      Generate(job, start, rows, target, on_cpu, file ? &*file : nullptr);
  const double gigabytes = static_cast<double>(size * element.size) / 1e9;
  std::fprintf(to_stdout ? stderr : stdout,
               "values  %" PRIu64
               " %s %s\n"
               "from    %s\n"
               "device  %s\n"
               "speed   %.2f GB/s to generate; %.3f s in all\n"
               "xxh3    %s\n",
               size, std::string(NameOf(element.dtype)).c_str(), schema.name,
               ToText(start).c_str(), device.c_str(),
               size == 0 ? 0 : gigabytes / result.fill_seconds,
               result.total_seconds, result.digest.c_str());
  FlushOutput();
  CheckForInterrupt();
  Commit(file, update);
}

const char* ShapeHelp(const ShapeRule& rule) {
  if (rule.default_size != nullptr) return "By default, all that there are";
  if (rule.event_size != nullptr || !rule.takes_size) {
    return "How many draws or rows";
  }
  return "Such as 4096,4096";
}

void AddSchema(const Schema& usual, CLI::App& fill) {
  const auto flags = std::make_shared<FillFlags>();
  flags->dtype = NameOf(usual.default_dtype);

  CLI::App& app = *fill.add_subcommand(usual.name, usual.doc);
  app.ignore_case();
  app.add_option("--seed", flags->seed, text::kSeedHelp)
      ->excludes(flags->state.AddFlags(
          app, "--state", "Or draw from this file, and advance it"));
  app.add_option("--shape", flags->shape, ShapeHelp(usual.shape));
  app.add_option("--dtype", flags->dtype, usual.dtypes.Names())
      ->capture_default_str();
  flags->arguments.AddTo(app, usual);
  app.add_option("--device", flags->device, "The values are the same on both")
      ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case))
      ->capture_default_str();
  app.add_option("--threads", flags->threads, "For the CPU; 0 is all cores")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
  app.add_option("--out", flags->out, "The .npy file to write");
  app.callback([flags, &usual] { RunFill(usual, *flags); });
}

}  // namespace

void AddFillCommand(CLI::App& app) {
  CLI::App& fill = *app.add_subcommand(
      "fill", "Make an array, and report the speed and a digest of its bytes");
  fill.require_subcommand(1);
  std::vector<const Schema*> schemas = AllSchemas();
  std::sort(schemas.begin(), schemas.end(),
            [](const Schema* a, const Schema* b) {
              return std::string_view(a->name) < b->name;
            });
  for (const Schema* schema : schemas) AddSchema(*schema, fill);
}

}  // namespace philox::cli
