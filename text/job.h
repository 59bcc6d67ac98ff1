// A distribution or op of the registry, with its arguments made from text.

#ifndef PHILOX_TEXT_JOB_H_
#define PHILOX_TEXT_JOB_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/target.h"
#include "philox/state.h"
#include "text/parse.h"

namespace philox::text {

// `count` of an array's `total` rows, from `first` on.
struct Rows {
  uint64_t total;
  uint64_t first;
  uint64_t count;
};

// It makes an array whose rows are as short as they can be: one value, or as
// many as must be made together.
class Job {
 public:
  // An argument that takes no number takes a list, which is one row that every
  // output shares. It is copied to `target`, which must outlive this. Beside
  // the arguments, `settings` may have `repeat`, which makes a list that many
  // times as long, and `rows`, its dtype. Limits are checked by Fill.
  Job(const Schema& schema, const Settings& settings, const Target& target);

  const Arguments& arguments() const { return arguments_; }
  uint64_t row_size() const { return row_size_; }
  size_t BytesOf(uint64_t rows) const {
    return rows * row_size_ * arguments_.schema().value.size;
  }

  // Writes `rows` to `out`, in the target's memory. Returns the state after the
  // whole array.
  State Fill(State state, const Rows& rows, void* out) const;

 private:
  void SetList(size_t index, std::string_view text, const Settings& settings);

  const Target& target_;
  Arguments arguments_;
  std::vector<std::shared_ptr<void>> lists_;
  uint64_t row_size_ = 1;
};

// For a distribution, from text like "gamma float32 shape=2.5".
Arguments ParseDistribution(const Label& label);

}  // namespace philox::text

#endif  // PHILOX_TEXT_JOB_H_
