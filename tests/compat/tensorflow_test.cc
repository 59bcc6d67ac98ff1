#include "philox/compat/tensorflow.h"

#include <cmath>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/compat/records.h"

namespace philox::test {
namespace {

namespace tf = compat::tensorflow;

void Append(const State& state, Numbers& out) {
  out.insert(out.end(), {state.counter.low, state.counter.high, state.key});
}

template <typename Int>
Numbers RunStatelessOp(const std::string& op, const Numbers& in) {
  const Array<Int, 2> seed = {static_cast<Int>(in[0]), static_cast<Int>(in[1])};
  Numbers out;
  const auto append = [&](const Array<Int, 2>& pair) {
    for (const Int x : pair) {
      out.push_back(static_cast<internal::UnsignedLike<Int>>(x));
    }
  };
  if (op == "key_counter") {
    Append(tf::FromSeedPair(seed[0], seed[1]), out);
  } else if (op == "split") {
    for (int i = 0; i < 3; ++i) append(tf::StatelessSplit(seed, i));
  } else if (op == "fold_in") {
    append(tf::StatelessFoldIn(seed, static_cast<Int>(in[2])));
  }
  return out;
}

Numbers RunGeneratorOp(const std::string& op, const Numbers& in) {
  Numbers out;
  State generator = tf::GeneratorFromSeed({in[0], in[1]}, in[2]);
  if (op == "generator_skip") {
    Append(tf::GeneratorSkip(generator, in[3]), out);
  } else if (op != "generator_from_seed") {
    std::vector<State> children(in[3]);
    tf::GeneratorSplit(generator, children.data(), children.size());
    if (op == "generator_split") {
      for (const State& child : children) Append(child, out);
    } else {
      for (const State& child : children) out.push_back(child.key);
      out.resize(2 * children.size());
    }
  }
  Append(generator, out);
  return out;
}

TEST(TensorFlowSeeds, GiveEveryRecordedResult) {
  const std::vector<Record> records = ReadRecords("tensorflow_seeds.txt");
  ASSERT_EQ(records.size(), 86u);
  for (const auto& [line, head, groups] : records) {
    const std::string op = head.substr(0, head.find(' '));
    const auto run = head == op + " int32"   ? RunStatelessOp<int32_t>
                     : head == op + " int64" ? RunStatelessOp<int64_t>
                                             : RunGeneratorOp;
    EXPECT_EQ(run(op, groups[0]), groups[1]) << line;
  }
}

TEST(TensorFlowOnAnEngine, EachTruncatedNormalTakesAGroupOfItsOwn) {
  const tf::TruncatedNormal<float> truncated = {1, 4};
  Engine engine(32);
  for (uint64_t group = 0; group < 1000; ++group) {
    ASSERT_EQ(truncated(engine),
              ValueAt(truncated, State::FromSeed(32), 4 * group));
  }
  EXPECT_TRUE(std::isnan(tf::TruncatedNormal<float>{NAN, 1}(engine)));
}

}  // namespace
}  // namespace philox::test
