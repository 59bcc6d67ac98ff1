// Every shard, in every layout, equals its part of the whole.

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <type_traits>
#include <vector>

#include "tests/fill/strided_array.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/cases.h"

namespace philox::test {
namespace {

const Case& RandomCase(Random& random) {
  return AllCases()[random() % AllCases().size()];
}

// Fills a box as one rank would, and checks it and the final state.
testing::AssertionResult WindowHolds(const Backend& backend, const Case& c,
                                     const State& start,
                                     const Coordinates& shape,
                                     const Window& window, Random& random) {
  const StridedArray out(backend, shape, c.schema().value, random);
  const Buffer<State> state(backend, std::vector{start});
  backend.Fill(c.arguments, StateInput::Of(HostState(state[0]).words, true),
               out.view(), window);
  const Coordinates global(window.global_shape.begin(),
                           window.global_shape.end());
  if (state[0] != Skip(start, c.schema().cost.For(Product(global)))) {
    return testing::AssertionFailure() << c.label << " ends on " << state[0];
  }
  return out.Holds([&](const Coordinates& at, uint64_t /*i*/, void* value) {
    uint64_t index = 0;
    for (int d = 0; d < window.global_shape.rank(); ++d) {
      const uint64_t step = window.step.rank() == 0 ? 1 : window.step[d];
      index = index * global[d] + window.origin[d] + at[d] * step;
    }
    c.Expect(start, index, value);
  }) << ", "
     << c.label << ", at " << window.origin << " of " << window.global_shape;
}

PHILOX_TEST_ON_EVERY_BACKEND(Layouts);

TEST_P(Layouts, RandomWindowsEqualTheWhole) {
  Random random(20);
  for (int trial = 0; trial < 600; ++trial) {
    const Coordinates shape = RandomShape(random() % 9, random);
    Coordinates global = shape;
    Coordinates origin(shape.size(), 0);
    Coordinates step(shape.size(), 1);
    for (size_t d = 0; d < shape.size(); ++d) {
      if (random() % 3 == 0) continue;
      // At most 44 bits in all, beside the local shape's 15.
      const uint64_t room = uint64_t{1} << random() % (36 / shape.size());
      origin[d] = random() % room;
      if (random() % 5 == 0) step[d] = 2;
      global[d] = origin[d] + shape[d] * step[d] + random() % room;
    }
    ASSERT_TRUE(WindowHolds(backend(), RandomCase(random), RandomState(random),
                            shape, {global, origin, step}, random));
  }
}

TEST_P(Layouts, RandomPartitionsEndOnOneState) {
  Random random(21);
  for (int trial = 0; trial < 60; ++trial) {
    const Coordinates global = RandomShape(1 + random() % 4, random);
    const Case& c = RandomCase(random);
    const State start = RandomState(random);
    const size_t d = random() % global.size();
    Coordinates shape = global;
    Coordinates origin(global.size(), 0);
    // The last ranks often get nothing.
    for (int rank = 0; rank < 4; ++rank, origin[d] += shape[d]) {
      const uint64_t left = global[d] - origin[d];
      shape[d] = rank == 3 ? left : random() % (left + 1);
      ASSERT_TRUE(
          WindowHolds(backend(), c, start, shape, {global, origin}, random));
    }
  }
}

TEST_P(Layouts, SevenByThirteenSplitsByRowsAndColumns) {
  Random random(22);
  const Case c = MakeCase(SchemaOf<Normal<float>>(), "");
  const std::pair<Coordinates, Shape> shards[] = {
      {{3, 13}, {0, 0}}, {{4, 13}, {3, 0}}, {{7, 5}, {0, 0}},
      {{7, 5}, {0, 5}},  {{7, 3}, {0, 10}}, {{0, 13}, {7, 0}}};
  for (const auto& [shape, origin] : shards) {
    EXPECT_TRUE(WindowHolds(backend(), c, State::FromSeed(1), shape,
                            {{7, 13}, origin}, random));
  }
}

TEST_P(Layouts, AnOffsetIsAShiftAtAnyIndex) {
  Random random(23);
  constexpr uint64_t kTop = uint64_t{1} << 63;
  for (const Case& c : AllCases()) {
    const uint64_t k = c.schema().cost.values_per_block;
    for (const uint64_t origin : {1ul, 2ul, 3ul, 5ul, (1ul << 31) - 5,
                                  (1ul << 32) - 5, (k << 32) - 5, kTop - 10}) {
      ASSERT_TRUE(WindowHolds(backend(), c, State::FromSeed(2), {10},
                              {kTop, origin}, random));
    }
  }
}

TEST_P(Layouts, IndexListsEqualTheWhole) {
  Random random(24);
  for (int trial = 0; trial < 200; ++trial) {
    const Case& c = RandomCase(random);
    const State start = RandomState(random);
    Coordinates shape = RandomShape(1 + random() % 3, random);
    const uint64_t count = shape[0];
    const uint64_t per_index = Product(shape) / count;
    if (random() % 3 == 0) shape = {count * per_index};
    const bool narrow = random() % 2 == 0;
    const uint64_t global_count = narrow ? INT32_MAX : uint64_t{1} << 44;
    const auto wide_indices = Make<int64_t>(count);
    const auto narrow_indices = Make<int32_t>(count);
    for (uint64_t i = 0; i < count; ++i) {
      wide_indices[i] = static_cast<int64_t>(random() % global_count);
      narrow_indices[i] = static_cast<int32_t>(wide_indices[i]);
    }

    const StridedArray out(backend(), shape, c.schema().value, random);
    const auto state = Copy<State>({start});
    backend().Fill(c.arguments, Advancing(state), out.view(),
                   IndexList{narrow ? IndexSpan(narrow_indices) : wide_indices,
                             global_count, per_index});
    ASSERT_EQ(state[0],
              Skip(start, c.schema().cost.For(global_count * per_index)));
    ASSERT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
      c.Expect(start, wide_indices[i / per_index] * per_index + i % per_index,
               value);
    })) << c.label;
  }
}

TEST_P(Layouts, AnyRankGridGivesOneEvenOddLattice) {
  constexpr uint64_t kSites = 4 * 4 * 4 * 8;
  constexpr uint64_t kReals = 18;
  const State state = State::FromSeed(29);
  const Normal<double> normal;
  const std::vector<double> whole = Values(normal, state, kSites * kReals);
  for (const Coordinates& grid :
       {Coordinates{1, 1, 1, 1}, {1, 1, 2, 2}, {2, 1, 1, 4}}) {
    // Each rank lists its even sites, then its odd ones.
    std::vector<std::vector<uint64_t>> ranks(Product(grid));
    for (uint64_t i = 0; i < 2 * kSites; ++i) {
      const uint64_t site = i % kSites;
      const uint64_t x[] = {site / 128, site / 32 % 4, site / 8 % 4, site % 8};
      if ((x[0] + x[1] + x[2] + x[3]) % 2 != i / kSites) continue;
      uint64_t rank = 0;
      for (int d = 0; d < 4; ++d) {
        rank = rank * grid[d] + x[d] * grid[d] / (d == 3 ? 8 : 4);
      }
      ranks[rank].push_back(site);
    }
    for (const std::vector<uint64_t>& sites : ranks) {
      const auto indices = Copy(sites);
      const auto field = Make<double>(sites.size() * kReals);
      backend().Fill(normal, StateInput::Of(state),
                     {field.data(), field.size(), {}},
                     IndexList{indices, kSites, kReals});
      for (size_t i = 0; i < field.size(); ++i) {
        ASSERT_EQ(field[i], whole[sites[i / kReals] * kReals + i % kReals]);
      }
    }
  }
}

TEST_P(Layouts, EachRowOfABatchIsAFillOfItsOwn) {
  Random random(25);
  for (int trial = 0; trial < 200; ++trial) {
    const Case& c = RandomCase(random);
    const Coordinates shape = RandomShape(1 + random() % 3, random);
    const uint64_t rows = shape[0];
    const uint64_t row_size = Product(shape) / rows;
    std::vector<State> starts(rows);
    const auto positions = Make<int64_t>(rows);
    for (uint64_t b = 0; b < rows; ++b) {
      starts[b] = RandomState(random);
      positions[b] = static_cast<int64_t>(random());
    }
    const auto states = Copy(starts);
    StateInput input = AdvancingEach(states);
    input.advance = trial % 3 == 0;
    const bool folds = trial % 3 == 1;
    if (folds) input.positions = positions;

    const StridedArray out(backend(), shape, c.schema().value, random);
    backend().Fill(c.arguments, input, out.view(), {});
    ASSERT_TRUE(out.Holds([&](const Coordinates& at, uint64_t i, void* value) {
      const State& state = starts[at[0]];
      c.Expect(folds ? FoldIn(state, positions[at[0]]) : state, i % row_size,
               value);
    })) << c.label;
    for (uint64_t b = 0; b < rows; ++b) {
      ASSERT_EQ(
          states[b],
          Skip(starts[b], c.schema().cost.For(input.advance ? row_size : 0)));
    }
  }
}

TEST_P(Layouts, ArraysOfEqualParametersGiveWhatScalarsGive) {
  Random random(26);
  for (const Case& c : AllCases()) {
    const Coordinates shape = RandomShape(1 + random() % 3, random);
    std::vector<Buffer<char>> storage;
    Arguments arguments = c.arguments;
    for (size_t p = 0; p < c.schema().arguments.size(); ++p) {
      if (p != 0 && random() % 2 == 0) continue;
      // Any trailing dimensions, some of them broadcast.
      Coordinates extents(
          shape.begin() + static_cast<int>(random() % shape.size()),
          shape.end());
      for (uint64_t& extent : extents) extent = random() % 3 == 0 ? 1 : extent;
      const ElementType type = c.schema().arguments[p].type;
      storage.push_back(Make<char>(Product(extents) * type.size));
      for (uint64_t i = 0; i < Product(extents); ++i) {
        std::memcpy(&storage.back()[i * type.size], c.scalar(p), type.size);
      }
      arguments.Set(p, AnyView{storage.back().data(), extents, {}});
    }
    const State state = RandomState(random);
    const StridedArray out(backend(), shape, c.schema().value, random);
    backend().Fill(arguments, StateInput::Of(state), out.view(), {});
    ASSERT_TRUE(out.Holds([&](const auto& /*at*/, uint64_t i, void* value) {
      c.Expect(state, i, value);
    })) << c.label;
  }
}

// Near `usual`, or far from it, or not allowed at all.
template <typename T>
T Varied(T usual, Random& random) {
  if constexpr (std::is_same_v<T, bool>) {
    return random() % 2 == 0;
  } else if constexpr (std::is_integral_v<T>) {
    const int64_t shifts[] = {0, 0, 0, 1, -1, 77, -300, 1l << 33};
    return static_cast<T>(static_cast<uint64_t>(usual) +
                          shifts[random() % std::size(shifts)]);
  } else if constexpr (internal::kIsComplex<T>) {
    const auto re = Varied(usual.re, random);
    return {re, Varied(usual.im, random)};
  } else if constexpr (internal::kIsFloat<T>) {
    const T factors[] = {1, 1, 1, 1, 1, 0.25, 4, 1e-3f, 1e13f, 0, -1, NAN};
    const T shift = random() % 4 == 0 ? 1 : 0;
    return (usual + shift) * factors[random() % std::size(factors)];
  } else {
    return usual;  // No parameter has 16 bits.
  }
}

// Bit p of `varied` makes parameter p an array. The fill runs into a buffer of
// its own, and then in place over each array whose entries have the right size.
void ExpectVariedParameters(const Backend& backend, const Case& usual,
                            unsigned varied, Random& random) {
  constexpr uint64_t kSize = 3001;
  const auto& parameters = usual.schema().arguments;
  std::vector<std::vector<char>> entries(parameters.size());
  std::vector<char> expected(kSize * usual.value_size());
  const State state = RandomState(random);
  Case c = usual;
  for (uint64_t i = 0; i < kSize; ++i) {
    for (size_t p = 0; p < parameters.size(); ++p) {
      if ((varied >> p & 1) == 0) continue;
      VisitDType(parameters[p].type.dtype, [&](auto zero) {
        const auto value = Varied(
            internal::FromBytes<decltype(zero)>(usual.scalar(p)), random);
        std::memcpy(const_cast<char*>(c.scalar(p)), &value, sizeof(value));
        const auto* const bytes = reinterpret_cast<const char*>(&value);
        entries[p].insert(entries[p].end(), bytes, bytes + sizeof(value));
      });
    }
    c.Expect(state, 3 + i, &expected[i * c.value_size()]);
  }
  for (int over = -1; over < static_cast<int>(parameters.size()); ++over) {
    if (over >= 0 && entries[over].size() != expected.size()) continue;
    std::vector<Buffer<char>> buffers;
    Arguments arguments = usual.arguments;
    for (size_t p = 0; p < parameters.size(); ++p) {
      buffers.emplace_back(backend, entries[p]);
      if (entries[p].empty()) continue;
      arguments.Set(p, AnyView{buffers[p].data(), kSize, {}});
    }
    const auto out =
        over < 0 ? Buffer<char>(backend, expected.size()) : buffers[over];
    backend.Fill(arguments, StateInput::Of(state), {out.data(), kSize, {}},
                 Window{3 + kSize, 3}, OnInvalid::kMark);
    EXPECT_TRUE(SameBytes(out, expected))
        << c.label << ", arrays " << varied << ", over parameter " << over;
  }
}

TEST_P(Layouts, ArraysOfVariedParametersGiveWhatEachScalarGives) {
  Random random(28);
  for (const Case& c : AllCases()) {
    const size_t count = c.schema().arguments.size();
    for (size_t p = 0; p < count; ++p) {
      ExpectVariedParameters(backend(), c, 1u << p, random);
    }
    if (count > 1) ExpectVariedParameters(backend(), c, ~0u, random);
  }
}

TEST_P(Layouts, AnEmptyShardMayLiePastTheEnd) {
  Random random(30);
  EXPECT_TRUE(WindowHolds(backend(), MakeCase(SchemaOf<Normal<float>>(), ""),
                          State::FromSeed(1), {0, 13}, {{7, 13}, {9, 0}},
                          random));
}

TEST_P(Layouts, OneStateMayBeReadForEveryRow) {
  const auto state = Copy<State>({State::FromSeed(31)});
  const auto positions = Copy<int>({5, 0, 9});
  const auto x = Make<float>(3);
  const HostStates repeated(&state[0].counter.low, 3, /*stride=*/0);
  backend().Fill(Normal<float>{},
                 StateInput::OfBatch(repeated.words, false, positions),
                 {x.data(), 3, {}}, {});
  for (int b = 0; b < 3; ++b) {
    EXPECT_EQ(x[b],
              ValueAt(Normal<float>{}, FoldIn(state[0], positions[b]), 0));
  }
}

TEST_P(Layouts, EachElementTakesItsOwnParameters) {
  using D = Normal<float>;
  const State state = State::FromSeed(27);
  const auto scales = Copy<float>({1, -1, 0, NAN, 3});
  const auto x = Make<float>(15);
  std::iota(x.data(), x.data() + 15, 0.0f);
  // The means are the output itself.
  const auto noise =
      PerElement(D{}).With(&D::loc, {x.data(), {3, 5}}).With(&D::scale, scales);
  backend().Fill(noise, StateInput::Of(state), {x.data(), {3, 5}, {}},
                 Window{{9, 5}, {2, 0}}, OnInvalid::kMark);
  std::vector<float> expected(15);
  for (int i = 0; i < 15; ++i) {
    expected[i] =
        ValueAt(D{static_cast<float>(i), scales[i % 5]}, state, 10 + i);
  }
  EXPECT_TRUE(SameBytes(x, expected));
  EXPECT_TRUE(std::isnan(x[1]) && std::isnan(x[3]) && x[2] == 2);
}

}  // namespace
}  // namespace philox::test
