#ifndef PHILOX_CLI_PROGRESS_H_
#define PHILOX_CLI_PROGRESS_H_

#include <chrono>

namespace philox::cli {

// A bar on standard error, if that is a terminal and the work takes a while.
class ProgressBar {
 public:
  ProgressBar();
  // Erases the bar.
  ~ProgressBar();

  void Show(double fraction);
  double ElapsedSeconds() const;

 private:
  std::chrono::steady_clock::time_point start_;
  double next_draw_seconds_ = 0.5;
  bool drawn_ = false;
};

}  // namespace philox::cli

#endif  // PHILOX_CLI_PROGRESS_H_
