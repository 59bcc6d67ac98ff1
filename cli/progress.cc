#include "cli/progress.h"

#include <unistd.h>

#include <cstdio>
#include <string>

namespace philox::cli {

ProgressBar::ProgressBar() : start_(std::chrono::steady_clock::now()) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::Show(double fraction) {
  constexpr int kWidth = 40;
  const double elapsed = ElapsedSeconds();
  if (elapsed < next_draw_seconds_ || isatty(STDERR_FILENO) == 0) return;
  next_draw_seconds_ = elapsed + 0.1;
  drawn_ = true;
  const std::string done(static_cast<size_t>(fraction * kWidth), '#');
  std::fprintf(stderr, "\r[%-*s] %3.0f%%  %.0f s left\x1b[K", kWidth,
               done.c_str(), 100 * fraction,
               elapsed * (1 - fraction) / fraction);
}

double ProgressBar::ElapsedSeconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                       start_)
      .count();
}

}  // namespace philox::cli
