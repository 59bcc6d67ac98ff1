#ifndef PHILOX_KERNELS_OPS_SAMPLE_SAMPLE_H_
#define PHILOX_KERNELS_OPS_SAMPLE_SAMPLE_H_

#include <cstdint>
#include <optional>
#include <type_traits>
#include <variant>

#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/view.h"
#include "philox/ops/sample.h"  // IWYU pragma: export

namespace philox {

// A number, or an array with one for each row.
template <typename Number, typename... Others>
class PerRow {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  template <typename T,
            typename = std::enable_if_t<std::is_arithmetic_v<T> &&
                                        (std::is_integral_v<T> ||
                                         std::is_floating_point_v<Number>)>>
  PerRow(T number) : value_(static_cast<Wide>(number)) {}
  template <typename T,
            typename = std::enable_if_t<
                std::is_same_v<std::remove_const_t<T>, Number> ||
                (std::is_same_v<std::remove_const_t<T>, Others> || ...)>>
  PerRow(const View<T>& array) : value_(array) {}
  template <typename Container,
            typename T = std::remove_pointer_t<
                decltype(std::data(std::declval<const Container&>()))>>
  PerRow(const Container& array) : PerRow(View<const T>(array)) {}
  // NOLINTEND(google-explicit-constructor)
  template <typename T>
  PerRow(const T* data, const Shape& shape, const Strides& strides = {})
      : PerRow(View<const T>(data, shape, strides)) {}

  void Set(const char* name, Arguments& arguments) const {
    std::visit([&](const auto& given) { arguments.Set(name, given); }, value_);
  }

 private:
  using Wide = std::conditional_t<std::is_integral_v<Number>, Int128, double>;
  std::variant<Wide, AnyView> value_;
};

// Tokens from logits of float, float16 or bfloat16, by the race of
// philox/ops/sample.h. The last dimension of `logits` has up to kMaxCategories,
// and the others broadcast to the output. A draw costs one block.
//
//   Sample<__nv_bfloat16> sample{{d_logits, {b, v}}, 0.8, 50, {d_top_p, b}};
//   cuda::FillBatchAt(sample, states, {d_tokens, b}, {d_positions, b}, stream);
template <typename T, typename Int = int64_t>
struct Sample {
  static constexpr const char* kName = "sample";
  using Value = Int;

  View<const Canonical<T>> logits;

  // These apply in this order, and a tie at any cut goes to the lower token.
  // Temperature 0 gives the first of the largest logits.
  PerRow<float, double> temperature = 1;
  // Keeps this many of the largest; 0 keeps all.
  PerRow<int32_t, int64_t> top_k = 0;
  // Keeps the fewest of the largest that have this share of the mass that is
  // left.
  PerRow<float, double> top_p = 1;
  // Keeps those whose chance is at least this times the largest.
  PerRow<float, double> min_p = 0;

  // If set, the output has a last dimension of this size. Without replacement,
  // it holds the best of one race, in order.
  std::optional<uint64_t> num_samples = std::nullopt;
  bool replace = true;

  // Gets the logarithm of each token's chance, after the temperature and
  // filters.
  std::optional<View<float>> log_probs = std::nullopt;

  // For a shard of a vocabulary, which takes no filters: the number of its
  // first token, and where to write a key for each draw. TokenOf the largest
  // key of all shards is the token of the whole row.
  uint64_t first_token = 0;
  std::optional<View<int64_t>> sort_keys = std::nullopt;

  void SetArguments(Arguments& arguments) const {
    arguments.Set("logits", logits)
        .Set("replace", replace)
        .Set("first_token", first_token);
    temperature.Set("temperature", arguments);
    top_k.Set("top_k", arguments);
    top_p.Set("top_p", arguments);
    min_p.Set("min_p", arguments);
    if (num_samples) arguments.Set("num_samples", *num_samples);
    if (log_probs) arguments.Set("log_probs", *log_probs);
    if (sort_keys) arguments.Set("sort_keys", *sort_keys);
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_OPS_SAMPLE_SAMPLE_H_
