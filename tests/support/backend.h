// One test body for every back end. A test binary links the CPU's back ends or
// CUDA's.

#ifndef PHILOX_TESTS_SUPPORT_BACKEND_H_
#define PHILOX_TESTS_SUPPORT_BACKEND_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <ostream>
#include <string>
#include <type_traits>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "philox/kernels/on_invalid.h"
#include "philox/kernels/ops.h"
#include "philox/kernels/per_element.h"
#include "philox/kernels/run.h"

namespace philox::test {

class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::string name() const = 0;
  virtual bool is_gpu() const = 0;
  // Empty if it can run here.
  virtual std::string WhyUnavailable() const = 0;
  // Memory that both the host and the back end can use.
  virtual std::shared_ptr<void> Allocate(size_t bytes) const = 0;
  // Returns when the work is done, or throws its error, late or not.
  virtual void Run(const Request& request, OnInvalid on_invalid) const = 0;

  // `what` is a distribution, an op, or its Arguments.
  template <typename What>
  void Fill(const What& what, const StateInput& state, const AnyView& out,
            const Placement& where,
            OnInvalid on_invalid = OnInvalid::kError) const {
    if constexpr (std::is_same_v<What, Arguments>) {
      Run({what, state, out, where}, on_invalid);
    } else {
      Run({ArgumentsOf(what), state, out, where, internal::WorkspaceOf(what)},
          on_invalid);
    }
  }
};

const std::vector<const Backend*>& Backends();

inline void PrintTo(const Backend* backend, std::ostream* out) {
  *out << backend->name();
}

template <typename T>
class Buffer {
 public:
  static constexpr char kCanary = '\xA5';

  Buffer(const Backend& backend, size_t size)
      : memory_(backend.Allocate(std::max<size_t>(size, 1) * sizeof(T))),
        size_(size) {
    std::memset(memory_.get(), kCanary, size * sizeof(T));
  }
  Buffer(const Backend& backend, const std::vector<T>& values)
      : Buffer(backend, values.size()) {
    std::copy(values.begin(), values.end(), data());
  }

  T* data() const { return static_cast<T*>(memory_.get()); }
  size_t size() const { return size_; }
  T& operator[](size_t i) const { return data()[i]; }
  std::vector<T> ToVector() const { return {data(), data() + size_}; }

 private:
  std::shared_ptr<void> memory_;
  size_t size_;
};

template <typename A, typename B>
testing::AssertionResult SameBytes(const A& a, const B& b) {
  const auto* a_bytes = reinterpret_cast<const char*>(a.data());
  const auto* b_bytes = reinterpret_cast<const char*>(b.data());
  const size_t size = a.size() * sizeof(*a.data());
  if (size != b.size() * sizeof(*b.data())) {
    return testing::AssertionFailure() << "the sizes differ";
  }
  const char* const first =
      std::mismatch(a_bytes, a_bytes + size, b_bytes).first;
  if (first == a_bytes + size) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "byte " << first - a_bytes << " of " << size << " differs";
}

class BackendTest : public testing::TestWithParam<const Backend*> {
 protected:
  void SetUp() override {
    const std::string why = backend().WhyUnavailable();
    if (!why.empty()) GTEST_SKIP() << why;
  }

  static const Backend& backend() { return *GetParam(); }

  template <typename T>
  static Buffer<T> Make(size_t size) {
    return Buffer<T>(backend(), size);
  }
  template <typename T>
  static Buffer<T> Copy(const std::vector<T>& values) {
    return Buffer<T>(backend(), values);
  }

  // The states in `buffer` as an op's argument.
  static StateInput Advancing(const Buffer<State>& buffer) {
    return StateInput::Of(HostState(buffer[0]).words, true);
  }
  static StateInput AdvancingEach(const Buffer<State>& buffer) {
    return StateInput::OfBatch(HostStates(buffer.data(), buffer.size()).words,
                               true);
  }

  template <typename D>
  static auto Values(const D& distribution, const State& state, size_t count) {
    const auto out = Make<typename D::Value>(count);
    backend().Fill(distribution, StateInput::Of(state), {out.data(), count, {}},
                   {});
    return out.ToVector();
  }
};

}  // namespace philox::test

// NOLINTBEGIN(bugprone-macro-parentheses): Suite is a name.
#define PHILOX_TEST_ON_EVERY_BACKEND(Suite)                             \
  class Suite : public philox::test::BackendTest {};                    \
  INSTANTIATE_TEST_SUITE_P(On, Suite,                                   \
                           testing::ValuesIn(philox::test::Backends()), \
                           testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

// Expects std::invalid_argument, with a message that matches `pattern`.
#define EXPECT_REFUSED(statement, pattern)                   \
  EXPECT_THAT([&] { statement; },                            \
              testing::ThrowsMessage<std::invalid_argument>( \
                  testing::ContainsRegex(pattern)))

#endif  // PHILOX_TESTS_SUPPORT_BACKEND_H_
