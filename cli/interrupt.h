// Lets Ctrl-C unwind the stack, so that a half-written file is removed.

#ifndef PHILOX_CLI_INTERRUPT_H_
#define PHILOX_CLI_INTERRUPT_H_

namespace philox::cli {

struct Interrupted {
  int signal;
};

// From now on, the first request to stop is noted, and makes any system call
// that is blocked fail with EINTR. A second one kills.
void DeferInterrupts();

// Throws Interrupted if there has been one.
void CheckForInterrupt();

}  // namespace philox::cli

#endif  // PHILOX_CLI_INTERRUPT_H_
