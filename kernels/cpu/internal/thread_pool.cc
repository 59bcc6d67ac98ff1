#include "philox/kernels/cpu/internal/thread_pool.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdint>
#include <exception>
#include <mutex>
#include <new>
#include <thread>

#include "philox/kernels/cpu/internal/cores.h"
#include "philox/kernels/cpu/internal/off_stack.h"
#include "philox/kernels/cpu/internal/tuning.h"
#include "philox/kernels/cpu/options.h"
#include "philox/kernels/plan/float_mode.h"

namespace philox::internal {
namespace {

constexpr uint64_t kMaxThreads = 1024;

struct Job {
  RangeFunction function;
  const void* context;
  uint64_t items;
  uint64_t items_at_once;
  int vacancies;  // Workers that may still join.
  int working = 0;
  Job* next_job = nullptr;
  std::atomic<uint64_t> next_item{0};

  void Work() {
    const DefaultFloatMode mode;
    for (uint64_t begin = 0;
         (begin = next_item.fetch_add(items_at_once)) < items;) {
      function(context, begin, std::min(begin + items_at_once, items));
    }
  }
};

class Pool {
 public:
  void Run(Job& job) {
    std::unique_lock lock(mutex_);
    Grow(job.vacancies);
    job.next_job = jobs_;
    jobs_ = &job;
    const bool needs_all = job.vacancies >= workers_;
    const int wanted = job.vacancies;
    lock.unlock();
    if (needs_all) {
      posted_.notify_all();
    } else {
      for (int i = 0; i < wanted; ++i) posted_.notify_one();
    }
    job.Work();

    lock.lock();
    Job** link = &jobs_;
    while (*link != &job) link = &(*link)->next_job;
    *link = job.next_job;
    finished_.wait(lock, [&] { return job.working == 0; });
  }

 private:
  void Grow(int wanted) {
    if (workers_ >= wanted) return;
    // Workers inherit this mask, which leaves signals to the caller's threads.
    // Blocking one that a fault raises would skip the program's own handler.
    sigset_t blocked;
    sigset_t saved;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
      sigdelset(&blocked, fault);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &saved);
    try {
      const cpu_set_t cores = ProcessCores();
      for (; workers_ < wanted; ++workers_) {
        std::thread worker([this] { Start(); });
        // It would inherit the cores of its creator, which may have only one.
        pthread_setaffinity_np(worker.native_handle(), sizeof(cores), &cores);
        worker.detach();
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // The state is already advanced, and fewer threads give the same values.
    }
    pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  }

  void Start() {
    try {
      ReserveThreadBuffer();
    } catch (const std::bad_alloc&) {
      return;  // No fill depends on a worker.
    }
    Serve();
  }

  [[noreturn]] void Serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      Job* job = jobs_;
      while (job != nullptr && job->vacancies == 0) job = job->next_job;
      if (job == nullptr) {
        posted_.wait(lock);
        continue;
      }
      --job->vacancies;
      ++job->working;
      lock.unlock();
      job->Work();
      lock.lock();
      job->vacancies = 0;
      if (--job->working == 0) finished_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  Job* jobs_ = nullptr;
  int workers_ = 0;
};

// Never destroyed, since the workers outlive main(). A forked child has none
// of them, so it starts over with an empty pool.
Pool& ThePool() {
  static Pool* const pool = [] {
    pthread_atfork(nullptr, nullptr, [] { new (&ThePool()) Pool; });
    return new Pool;
  }();
  return *pool;
}

// Before main(), so that no fork() can catch another thread initializing it.
[[maybe_unused]] const Pool& early_pool = ThePool();

}  // namespace

void ParallelFor(uint64_t items, uint64_t cost, int threads,
                 RangeFunction function, const void* context) {
  uint64_t count = std::min({cost / kBlocksPerThread, items, kMaxThreads});
  if (count > 1) {
    count = std::min<uint64_t>(count,
                               threads > 0 ? threads : cpu::DefaultThreads());
  }
  if (count <= 1) {
    const DefaultFloatMode mode;
    function(context, 0, items);
    return;
  }
  // Several chunks a thread, so that a late or slow one holds up no other.
  const uint64_t chunks = std::min(16 * count, 4 * cost / kBlocksPerThread);
  Job job = {function, context, items, (items + chunks - 1) / chunks,
             static_cast<int>(count - 1)};
  ThePool().Run(job);
}

}  // namespace philox::internal
