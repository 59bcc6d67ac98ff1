// TensorFlow's recorded values, through the fill kernels of every back end.

#include <cmath>
#include <cstring>
#include <numeric>
#include <sstream>
#include <string>

#include "philox/compat/tensorflow.h"
#include "tests/compat/records.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/cases.h"
#include "text/parse.h"

namespace philox::test {
namespace {

namespace tf = compat::tensorflow;

PHILOX_TEST_ON_EVERY_BACKEND(TensorFlow);

Case CaseOf(const Record& record) {
  std::istringstream words(record.head);
  std::string op;
  std::string dtype;
  std::string parameters;
  std::getline(words >> op >> dtype, parameters);
  return MakeCase(
      FindSchema("tensorflow_" + op, text::ParseDType("dtype", dtype)),
      parameters);
}

// 16-bit normals are rounded from float32, which hides our last bits.
template <typename T>
void ExpectRecorded(const char* bytes, uint64_t recorded, bool is_normal) {
  using Bits = internal::UnsignedLike<T>;
  if constexpr (sizeof(T) == sizeof(Bits)) {
    const T ours = internal::FromBytes<T>(bytes);
    if constexpr (internal::kIsFloat<T>) {
      if (is_normal) {
        EXPECT_NEAR(ours, internal::BitCast<T>(static_cast<Bits>(recorded)),
                    sizeof(T) == 4 ? kFloatTolerance : kDoubleTolerance);
        return;
      }
    }
    EXPECT_EQ(internal::BitCast<Bits>(ours), recorded);
  } else {
    ADD_FAILURE() << "TensorFlow has no such type";
  }
}

TEST_P(TensorFlow, GivesEveryRecordedValue) {
  const std::vector<Record> records = ReadRecords("tensorflow_fills.txt");
  ASSERT_EQ(records.size(), 421u);
  for (const Record& record : records) {
    SCOPED_TRACE(record.line);
    const Case c = CaseOf(record);
    const Numbers& values = record.groups[1];
    Numbers indices = record.groups[2];
    if (indices.empty()) {
      indices.resize(values.size());
      std::iota(indices.begin(), indices.end(), 0);
    }
    const uint64_t size = indices.empty() ? 0 : indices.back() + 1;
    const auto state = Copy<State>({Load(record.groups[0].data())});
    const auto out = Make<char>(size * c.value_size());
    backend().Fill(c.arguments, Advancing(state), {out.data(), size, {}}, {});

    const bool is_normal = record.head.find("normal") != std::string::npos;
    for (size_t i = 0; i < values.size(); ++i) {
      VisitDType(c.schema().value.dtype, [&](auto zero) {
        ExpectRecorded<decltype(zero)>(&out[indices[i] * c.value_size()],
                                       values[i], is_normal);
      });
    }
    if (const Numbers& after = record.groups[3]; !after.empty()) {
      EXPECT_EQ(state[0], Load(after.data()));
    }
  }
}

// TensorFlow's formula, with the C library's functions in double.
TEST_P(TensorFlow, NormalsFollowItsFormulaAllRoundTheCircle) {
  const State state = State::FromSeed(31);
  const auto u = Values(tf::Uniform<float>{}, state, 1 << 20);
  const auto z = Values(tf::Normal<float>{}, state, u.size());
  for (size_t i = 0; i < u.size(); i += 2) {
    const double r = std::sqrt(-2 * std::log(double{std::max(u[i], 1e-7f)}));
    const double v = static_cast<float>(2 * M_PI * u[i + 1]);
    ASSERT_NEAR(z[i], r * std::sin(v), 0x1p-21 * std::abs(z[i])) << i;
    ASSERT_NEAR(z[i + 1], r * std::cos(v), 0x1p-21 * std::abs(z[i + 1])) << i;
  }
}

TEST_P(TensorFlow, TruncatedNormalsStayInsideTwoSigma) {
  const auto z = Values(tf::TruncatedNormal<float>{}, {}, 1 << 18);
  double squares = 0;
  for (const float x : z) {
    ASSERT_LT(std::abs(x), 2);
    squares += x * x;
  }
  EXPECT_NEAR(squares / z.size(), 0.77374, 0.01);
}

TEST_P(TensorFlow, RefusesParametersThatGiveNoFiniteValues) {
  EXPECT_REFUSED(Values(tf::UniformInt<int32_t>{3, 3}, {}, 1),
                 "minval must be below maxval");
  EXPECT_REFUSED(Values(tf::Uniform<Half>{-4e4f, 4e4f}, {}, 1),
                 "finite in the output type");
  EXPECT_REFUSED(Values(tf::Normal<Half>{0, 2e4f}, {}, 1), "small enough");
  EXPECT_REFUSED(Values(tf::TruncatedNormal<float>{NAN, 1}, {}, 1), "mean");
}

}  // namespace
}  // namespace philox::test
