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
#include "cli/device.h"
#include "cli/hash.h"
#include "cli/interrupt.h"
#include "cli/menu.h"
#include "cli/npy.h"
#include "cli/parse.h"
#include "cli/progress.h"
#include "cli/standard_streams.h"
#include "cli/state_file.h"
#include "philox/kernels/refuse.h"
#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_update.h"
#include "philox/state_io/writer_lock.h"

namespace philox::cli {
namespace {

struct FillFlags {
  std::optional<std::string> seed;
  StateFile state;
  std::optional<std::string> shape;
  std::string dtype;
  std::map<std::string, std::optional<std::string>> parameters;
  std::string device = "cpu";
  int threads = 0;
  std::optional<std::string> out;
};

// NumPy's limit, and what keeps a .npy header short.
constexpr size_t kMaxNpyRank = 32;

// As in NumPy, a Dirichlet draw adds a dimension, and a permutation is whole
// unless a size is given.
std::vector<uint64_t> ShapeOf(const Recipe& recipe,
                              const std::optional<std::string>& flag) {
  if (!flag) {
    const auto* permutation = std::get_if<AnyPermutation>(&recipe.op);
    if (permutation == nullptr) internal::Refuse("--shape is required");
    return {permutation->n};
  }
  std::vector<uint64_t> shape = ParseShape("--shape", *flag);
  if (std::holds_alternative<AnyDirichlet>(recipe.op)) {
    shape.push_back(recipe.row_size);
  }
  return shape;
}

uint64_t CountElements(const std::vector<uint64_t>& shape, size_t value_size) {
  if (shape.size() > kMaxNpyRank) {
    internal::Refuse("--shape has ", shape.size(), " sizes; the limit is ",
                     kMaxNpyRank);
  }
  int64_t bytes = static_cast<int64_t>(value_size);
  for (const uint64_t extent : shape) {
    if (__builtin_mul_overflow(bytes, std::max<uint64_t>(extent, 1), &bytes)) {
      internal::Refuse(
          "the array would take 2^63 bytes or more; give a smaller --shape");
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
Result Generate(const Recipe& recipe, const State& state, uint64_t total_rows,
                Device& device, internal::AtomicFile* file) {
  const uint64_t rows_per_part =
      kPartBytes / (recipe.row_size * recipe.value.size);
  Hash hash;
  ProgressBar progress;
  double fill_seconds = 0;
  for (uint64_t done = 0; done < total_rows;) {
    CheckForInterrupt();
    const Rows rows = {total_rows, done,
                       std::min(total_rows - done, rows_per_part)};
    const Device::Part part = device.Fill(recipe, state, rows);
    fill_seconds += part.seconds;
    hash.Add(part.values, rows.Bytes(recipe), recipe.value);
    if (file != nullptr) file->Write(part.values, rows.Bytes(recipe));
    done += rows.count;
    progress.Show(static_cast<double>(done) / static_cast<double>(total_rows));
  }
  if (file != nullptr) file->Sync();
  return {hash.Digest(), fill_seconds, progress.ElapsedSeconds()};
}

// Call this once the state is staged, so that its draft and lock are seen too.
void CheckHoldsNoState(const std::string& out) {
  if (internal::IsCheckpointFile(out) ||
      internal::WriterLock::IsHeldByThisThread(out)) {
    internal::Refuse(
        "--out ", out,
        " is a state file, or the lock of one; choose another name");
  }
}

// The output goes first, so that a run that fails can be repeated.
void Commit(std::optional<internal::AtomicFile>& output,
            std::optional<internal::CheckpointUpdate>& state) {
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

void RunFill(const MenuItem& item, const FillFlags& flags) {
  if (!flags.seed && flags.state.path.empty()) {
    internal::Refuse("fill needs --seed or --state");
  }
  Settings settings;
  for (const auto& [name, text] : flags.parameters) {
    if (text) settings[name] = *text;
  }
  const Recipe recipe =
      CheckedRecipe(item, ParseDType("--dtype", flags.dtype), settings);
  const ElementType& element = recipe.value;
  const std::vector<uint64_t> shape = ShapeOf(recipe, flags.shape);
  const uint64_t size = CountElements(shape, element.size);
  const uint64_t rows = size / recipe.row_size;
  // An empty part of the array has all the checks and the cost of the whole.
  const Uint128 blocks =
      OpenCpu({})->Fill(recipe, State(), {rows, 0, 0}).next.counter;
  const std::unique_ptr<Device> device =
      flags.device == "cuda" ? OpenCuda() : OpenCpu({flags.threads});

  // Whatever can fail comes before the output and the state are put in place.
  std::optional<internal::CheckpointUpdate> update;
  State start;
  if (flags.seed) {
    start = ParseSeed("--seed", *flags.seed);
  } else {
    update.emplace(flags.state.path, /*create=*/false,
                   WaitingFor(flags.state.path));
    State& saved = flags.state.Select(update->checkpoint());
    start = std::exchange(saved, Skip(saved, blocks));
    update->Stage();
  }
  DeferInterrupts();
  const bool to_stdout = flags.out && IsStandardOutput(*flags.out);
  std::optional<internal::AtomicFile> file;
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
      Generate(recipe, start, rows, *device, file ? &*file : nullptr);
  const double gigabytes = static_cast<double>(size * element.size) / 1e9;
  std::fprintf(to_stdout ? stderr : stdout,
               "values  %" PRIu64
               " %s %s\n"
               "from    %s\n"
               "device  %s\n"
               "speed   %.2f GB/s to generate; %.3f s in all\n"
               "xxh3    %s\n",
               size, std::string(NameOf(element.dtype)).c_str(),
               item.name.c_str(), ToText(start).c_str(),
               device->Describe().c_str(),
               size == 0 ? 0 : gigabytes / result.fill_seconds,
               result.total_seconds, result.digest.c_str());
  FlushOutput();
  CheckForInterrupt();
  Commit(file, update);
}

void AddItem(const MenuItem& item, CLI::App& fill) {
  const auto flags = std::make_shared<FillFlags>();
  flags->dtype = NameOf(item.default_dtype);

  CLI::App& app = *fill.add_subcommand(item.name, item.DTypeNames());
  app.ignore_case();
  app.add_option("--seed", flags->seed, kSeedHelp)
      ->excludes(flags->state.AddFlags(
          app, "--state", "Or draw from this file, and advance it"));
  app.add_option("--shape", flags->shape, item.shape_help);
  app.add_option("--dtype", flags->dtype, item.DTypeNames())
      ->capture_default_str();
  for (const auto& [name, help, default_text, is_switch] : item.parameters) {
    std::optional<std::string>& text = flags->parameters[name];
    if (is_switch) {
      app.add_flag(FlagOf(name), text, help)->expected(0, 1);
    } else {
      app.add_option(FlagOf(name), text, help)->default_str(default_text);
    }
  }
  app.add_option("--device", flags->device, "The values are the same on both")
      ->transform(CLI::IsMember({"cpu", "cuda"}, CLI::ignore_case))
      ->capture_default_str();
  app.add_option("--threads", flags->threads, "For the CPU; 0 is all cores")
      ->check(CLI::Range(0, 1024))
      ->capture_default_str();
  app.add_option("--out", flags->out, "The .npy file to write");
  app.callback([flags, item] { RunFill(item, *flags); });
}

}  // namespace

void AddFillCommand(CLI::App& app) {
  CLI::App& fill = *app.add_subcommand(
      "fill", "Make an array, and report the speed and a digest of its bytes");
  fill.require_subcommand(1);
  for (const MenuItem& item : Menu()) AddItem(item, fill);
}

}  // namespace philox::cli
