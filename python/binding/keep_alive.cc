#include "python/binding/keep_alive.h"

#include <mutex>
#include <utility>
#include <vector>

namespace philox::python {
namespace {

// Objects whose kernels have run. CUDA's callback may not wait for the GIL,
// since its holder may be waiting for the stream, so they are queued here.
struct Finished {
  std::mutex mutex;
  std::vector<PyObject*> objects;
};
Finished& finished = *new Finished;

int ReleaseFinished(void* /*unused*/) {
  std::unique_lock lock(finished.mutex);
  const std::vector<PyObject*> objects = std::exchange(finished.objects, {});
  lock.unlock();
  for (PyObject* object : objects) Py_DecRef(object);
  return 0;
}

void MarkFinished(void* object) {
  const std::lock_guard lock(finished.mutex);
  finished.objects.push_back(static_cast<PyObject*>(object));
  if (finished.objects.size() == 1 && Py_IsInitialized() != 0) {
    Py_AddPendingCall(ReleaseFinished, nullptr);
  }
}

}  // namespace

void KeepUntilDone(nb::object objects, const Target& target) {
  // Python runs pending calls only on its main thread, which may be busy.
  ReleaseFinished(nullptr);
  PyObject* const kept = objects.release().ptr();
  const nb::gil_scoped_release release;
  target.WhenDone(MarkFinished, kept);
}

}  // namespace philox::python
