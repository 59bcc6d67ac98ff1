#include "cli/interrupt.h"

#include <csignal>
#include <initializer_list>

namespace philox::cli {
namespace {

volatile std::sig_atomic_t pending_signal = 0;

void Note(int signal) {
  pending_signal = signal;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void DeferInterrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup's choice stands.
    if (std::signal(signal, Note) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void CheckForInterrupt() {
  if (pending_signal != 0) throw Interrupted{pending_signal};
}

}  // namespace philox::cli
