// A 4-D lattice over MPI, whose field is the same on any number of ranks and
// on either device.
//
//   mpirun -n 4 lattice [cpu|cuda] [sweeps] [FILE]
//
// Each site draws from the child stream of its global index, inside our own
// kernel. No state is stored for any site, and the ranks never communicate to
// stay in step: all hold the same 24 bytes. With a checkpoint FILE, a run
// resumes from it if it exists, on any number of ranks, and saves to it.

#define OMPI_SKIP_MPICXX
#include <mpi.h>
#include <philox/kernels/cpu/fill.h>
#include <philox/philox.h>
#include <philox/state_io/checkpoint_file.h>

#include <cinttypes>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef __CUDACC__
#include <philox/kernels/cuda/error.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#endif

namespace {

using Coordinates = philox::Array<int, 4>;

constexpr int kRealsPerSite = 18;

// One rank's box. It stores its even sites first, then its odd ones.
struct Box {
  Coordinates global, extent, origin;

  PHILOX_DEVICE_INLINE int Volume() const {
    return extent[0] * extent[1] * extent[2] * extent[3];
  }

  // The row-major index in the whole lattice of the site stored at `slot`. The
  // slot itself would not do as a stream's name: it changes with the rank grid.
  PHILOX_DEVICE_INLINE uint64_t GlobalSite(int slot) const {
    const int half = Volume() / 2;
    int rest = slot % half * 2;
    Coordinates x = {};
    for (int d = 3; d >= 0; --d) {
      x[d] = origin[d] + rest % extent[d];
      rest /= extent[d];
    }
    x[3] += (x[0] + x[1] + x[2] + x[3] + slot / half) % 2;
    uint64_t site = 0;
    for (int d = 0; d < 4; ++d) site = site * global[d] + x[d];
    return site;
  }
};

// Halves the last dimensions in turn: grids 1111, 1112, 1122 and so on.
Box BoxOf(int rank, int ranks) {
  Box box = {{4, 4, 4, 8}, {4, 4, 4, 8}, {}};
  for (int d = 3; ranks > 1; --d, rank /= 2, ranks /= 2) {
    if (d < 0 || ranks % 2 != 0) {
      throw std::invalid_argument("use 1, 2, 4, 8 or 16 ranks");
    }
    box.extent[d] /= 2;
    box.origin[d] = rank % 2 * box.extent[d];
  }
  return box;
}

// A kick of random strength. Explicit FMAs keep our own math reproducible too.
PHILOX_DEVICE_INLINE void UpdateSite(const philox::State& snapshot,
                                     const Box& box, int slot, const double* in,
                                     double* out) {
  philox::Engine site(philox::FoldIn(snapshot, box.GlobalSite(slot)));
  const double strength = philox::Uniform<double>{0.5, 1.5}(site);
  for (int r = 0; r < kRealsPerSite; ++r) {
    const int i = r * box.Volume() + slot;
    out[i] = fma(strength, philox::Normal<double>{}(site), in[i]);
  }
}

#ifdef __CUDACC__
__global__ void SweepKernel(philox::State snapshot, Box box, const double* in,
                            double* out) {
  const auto slot = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (slot < box.Volume()) UpdateSite(snapshot, box, slot, in, out);
}
#endif

// One launch with `group` sites to a thread block. It reads only the snapshot.
std::vector<double> Launch(bool on_gpu, [[maybe_unused]] int group,
                           const philox::State& snapshot, const Box& box,
                           const std::vector<double>& in) {
  std::vector<double> out(in.size());
  if (!on_gpu) {
    for (int slot = 0; slot < box.Volume(); ++slot) {
      UpdateSite(snapshot, box, slot, in.data(), out.data());
    }
    return out;
  }
#ifdef __CUDACC__
  philox::cuda::Check(cudaSetDevice(0), "open the GPU");
  thrust::device_vector<double> d_in = in, d_out(in.size());
  SweepKernel<<<(box.Volume() + group - 1) / group, group>>>(
      snapshot, box, d_in.data().get(), d_out.data().get());
  thrust::copy(d_out.begin(), d_out.end(), out.begin());
  return out;
#else
  throw std::runtime_error("this build has no CUDA");
#endif
}

void Sweep(bool on_gpu, philox::State& state, const Box& box,
           std::vector<double>& field) {
  // However much the sites draw, their streams cost the parent one block.
  const philox::State snapshot = philox::cpu::Skip(state, 1);
  // An autotuner may try as many launches as it likes: each sees the same
  // numbers, and none advances the state.
  const std::vector<double> trial = Launch(on_gpu, 32, snapshot, box, field);
  field = Launch(on_gpu, 128, snapshot, box, field);
  if (field != trial) throw std::logic_error("a repeated launch differed");
}

// A sum of hashes of (global position, value), so its order does not matter.
uint64_t Digest(const Box& box, const std::vector<double>& field) {
  uint64_t sum = 0;
  for (int i = 0; i < static_cast<int>(field.size()); ++i) {
    philox::State entry = {{box.GlobalSite(i % box.Volume()),
                            static_cast<uint64_t>(i / box.Volume())}};
    std::memcpy(&entry.key, &field[i], sizeof(double));
    sum += philox::ValueAt(philox::Bits<uint64_t>{}, entry, 0);
  }
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

// The library's own fill, given each slot's global site.
void HotStart(philox::State& state, const Box& box, int ranks,
              std::vector<double>& field) {
  std::vector<uint64_t> sites(box.Volume());
  for (int slot = 0; slot < box.Volume(); ++slot) {
    sites[slot] = box.GlobalSite(slot);
  }
  philox::cpu::Fill(
      philox::Uniform<double>{-1, 1}, state,
      {field.data(), {sites.size(), kRealsPerSite}, {1, sites.size()}},
      philox::IndexList{sites, sites.size() * ranks, kRealsPerSite});
}

std::string FieldPath(const std::string& checkpoint,
                      const philox::State& state) {
  return checkpoint + ".field." + std::to_string(state.counter.low);
}

enum class Direction { kRead, kWrite };

// The file is in global site order, so that any rank grid can read it.
void Transfer(Direction direction, const std::string& path, const Box& box,
              std::vector<double>& field) {
  const bool write = direction == Direction::kWrite;
  const auto require = [&](bool ok) {
    if (ok) return;
    throw std::runtime_error((write ? "cannot write " : "cannot read ") + path);
  };
  MPI_File file = MPI_FILE_NULL;
  require(
      MPI_File_open(MPI_COMM_WORLD, path.c_str(),
                    write ? MPI_MODE_WRONLY | MPI_MODE_CREATE : MPI_MODE_RDONLY,
                    MPI_INFO_NULL, &file) == MPI_SUCCESS);
  MPI_Datatype site = MPI_DATATYPE_NULL;
  MPI_Type_vector(kRealsPerSite, 1, box.Volume(), MPI_DOUBLE, &site);
  MPI_Type_commit(&site);
  for (int slot = 0; slot < box.Volume(); ++slot) {
    const auto at = static_cast<MPI_Offset>(box.GlobalSite(slot)) *
                    kRealsPerSite * MPI_Offset{sizeof(double)};
    MPI_Status status = {};
    const int code =
        write ? MPI_File_write_at(file, at, &field[slot], 1, site, &status)
              : MPI_File_read_at(file, at, &field[slot], 1, site, &status);
    int sites = 0;
    MPI_Get_count(&status, site, &sites);
    require(code == MPI_SUCCESS && sites == 1);
  }
  MPI_Type_free(&site);
  require(!write || MPI_File_sync(file) == MPI_SUCCESS);
  MPI_File_close(&file);
}

void Run(const std::vector<std::string>& args) {
  const std::string device = args.size() > 1 ? args[1] : "cpu";
  if (device != "cpu" && device != "cuda") {
    throw std::invalid_argument("usage: lattice [cpu|cuda] [sweeps] [FILE]");
  }
  const int sweeps = args.size() > 2 ? std::stoi(args[2]) : 3;
  const std::string checkpoint = args.size() > 3 ? args[3] : "";
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const Box box = BoxOf(rank, ranks);

  philox::State state = philox::State::FromSeed(1234);
  std::vector<double> field(static_cast<size_t>(box.Volume()) * kRealsPerSite);
  if (std::filesystem::exists(checkpoint)) {
    state = philox::LoadCheckpoint(checkpoint).state("lattice");
    Transfer(Direction::kRead, FieldPath(checkpoint, state), box, field);
  } else {
    HotStart(state, box, ranks, field);
  }

  for (int sweep = 0; sweep < sweeps; ++sweep) {
    Sweep(device == "cuda", state, box, field);
  }
  if (!checkpoint.empty()) {
    // The field goes first, under a name of its own. So whenever the job dies,
    // the saved state has a whole field to go with it.
    Transfer(Direction::kWrite, FieldPath(checkpoint, state), box, field);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 0) philox::SaveCheckpoint(checkpoint, {{"lattice", state}});
  }
  const uint64_t digest = Digest(box, field);
  if (rank == 0) std::printf("field %016" PRIx64 "\n", digest);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  try {
    Run({argv, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lattice: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}
