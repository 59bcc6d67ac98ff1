#ifndef PHILOX_STATE_IO_WAIT_OPTIONS_H_
#define PHILOX_STATE_IO_WAIT_OPTIONS_H_

#include <functional>

namespace philox {

// What a save does when it cannot go on at once. If a callback throws, the save
// stops and the old file stays.
struct WaitOptions {
  // Called once, before waiting for another writer of the file.
  std::function<void()> on_wait = nullptr;
  // Called before each wait, and again whenever a signal interrupts it. A
  // signal does that only if its handler was installed without SA_RESTART.
  std::function<void()> check_interrupt = nullptr;
};

}  // namespace philox

#endif  // PHILOX_STATE_IO_WAIT_OPTIONS_H_
