#include "cli/interrupt.h"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace philox::cli {
namespace {

volatile std::sig_atomic_t pending_signal = 0;

// Without SA_RESTART, which std::signal sets, the signal ends a blocked call.
void Handle(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigaction(signal, &action, nullptr);
}

// A signal that comes just before a call blocks does not end that call, so an
// alarm follows it every second.
void KeepInterrupting(int /*signal*/) {
  Handle(SIGALRM, KeepInterrupting);
  alarm(1);
}

void Note(int signal) {
  pending_signal = signal;
  Handle(signal, SIG_DFL);
  KeepInterrupting(signal);
}

}  // namespace

void DeferInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction current = {};
    sigaction(signal, nullptr, &current);
    // nohup's choice stands.
    if (current.sa_handler != SIG_IGN) Handle(signal, Note);
  }
}

void CheckForInterrupt() {
  if (pending_signal != 0) throw Interrupted{pending_signal};
}

}  // namespace philox::cli
