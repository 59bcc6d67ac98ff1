// seed, show, skip, split and fill --state.

#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <limits>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "philox/philox.h"
#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/cli/run.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr State kSeed42 = State::FromSeed(42);

std::string Line(const State& state) { return ToText(state) + "\n"; }

class StateCommands : public CommandTest {
 protected:
  StateCommands() { Succeeds("philox seed 42 --state s"); }

  static State Saved(const char* name = "default") {
    return LoadCheckpoint("s").state(name);
  }

  // A fill that holds the state file until the test reads its output.
  static constexpr char kStuckFill[] =
      "exec philox fill bits --state s --shape 1e7 --out pipe";
  static std::ifstream AwaitStuckFill() { return std::ifstream("pipe"); }
  static void MakePipe() { ASSERT_EQ(mkfifo("pipe", 0600), 0); }

  static void ExpectOneInterruptStops(Shell& run) {
    run.Signal(SIGINT);
    ASSERT_TRUE(Eventually([&] { return run.HasEnded(); }));
    EXPECT_EQ(run.Finish().status, 128 + SIGINT);
    EXPECT_EQ(Saved(), kSeed42);
  }
};

TEST_F(StateCommands, SeedTakesANumberAPhraseAStateOrEntropy) {
  EXPECT_EQ(Saved(), kSeed42);
  EXPECT_EQ(Succeeds("philox seed 0x2A"), Line(kSeed42));
  EXPECT_EQ(Succeeds("philox seed --phrase 'Run 7'"),
            Line(State::FromBytes("Run 7", 5)));
  const State any = {{1, 2}, 3};
  EXPECT_EQ(Succeeds("philox seed ' " + ToText(any) + "\r\n'"), Line(any));
  EXPECT_NE(StateFromText(Succeeds("philox seed --entropy")),
            StateFromText(Succeeds("philox seed --entropy")));
  Fails("philox seed --state new", "seed needs");
  Fails("philox seed 1 --entropy", "excludes");
  Fails("philox seed philox4x32-10:v1:key=2a --state new", "16 hexadecimal");
}

TEST_F(StateCommands, SeedReplacesNothingUnlessForced) {
  WriteFile("notes", "not a state");
  Fails("philox seed 1 --state s", "--force");
  Fails("philox seed 1 --state s --name default", "already has 'default'");
  Fails("philox seed 1 --state notes", "notes: it is not a philox checkpoint");
  Succeeds("philox seed 1 --state s --name other");
  Succeeds("philox seed 2 --state s --name other --force");
  EXPECT_EQ(LoadCheckpoint("s"),
            (Checkpoint{{"default", kSeed42}, {"other", State::FromSeed(2)}}));
  Succeeds("philox seed 3 --state s --force");
  EXPECT_EQ(LoadCheckpoint("s"), (Checkpoint{{"default", State::FromSeed(3)}}));
}

TEST_F(StateCommands, OfManySeedsAtOnceOneWins) {
  const std::string printed =
      Succeeds("for i in {1..8}; do philox seed $i --state new & done; wait");
  EXPECT_EQ(printed, Line(LoadCheckpoint("new").state("default")));
}

TEST_F(StateCommands, ShowListsOrPicks) {
  const State a = State::FromSeed(1);
  const State b = State::FromSeed(2);
  SaveCheckpoint("s", {{"one", kSeed42},
                       {"none", std::vector<State>()},
                       {"two", std::vector{a, b}}});
  EXPECT_EQ(Succeeds("philox show s"), "none[]\none  " + Line(kSeed42) +
                                           "two[0]  " + Line(a) + "two[1]  " +
                                           Line(b));
  EXPECT_EQ(Succeeds("philox show s --name one"), Line(kSeed42));
  EXPECT_EQ(Succeeds("philox show --state s --name two"), Line(a) + Line(b));
  EXPECT_EQ(Succeeds("philox show s --name two --index 1"), Line(b));
  Fails("philox show s --name three", "s: 'three' is not in the checkpoint");
  Fails("philox skip 1 --state s", "'none', 'one', 'two'; choose with --name");
  Fails("philox skip 1 --state s --name two", "needs an --index");
  Fails("philox skip 1 --state s --name two --index 2", "array of 2 states");
  Fails("philox skip 1 --state s --name one --index 0", "drop --index");
}

TEST_F(StateCommands, SkipAddsBlocksAndSubsequences) {
  SaveCheckpoint("s", {{"only", kSeed42}});
  Succeeds("philox skip 0xffffffffffffffff --state s");
  const State expected = {{999, 3}, 42};
  EXPECT_EQ(Succeeds("philox skip 1e3 --subsequences 2 --state s"),
            Line(expected));
  EXPECT_EQ(Saved("only"), expected);
  Fails("philox skip --state s", "skip needs");
  Fails("philox skip -1 --state s", "whole number");
}

TEST_F(StateCommands, SplitPrintsOrSavesFreshChildren) {
  State parent = kSeed42;
  std::vector<State> children(2);
  Split(parent, children.data(), 2);
  EXPECT_EQ(Succeeds("philox split 2 --state s"),
            Line(children[0]) + Line(children[1]));
  Split(parent, children.data(), 2);
  Succeeds("philox split 2 --state s --into workers");
  Succeeds("philox fill bits --shape 5 --state s --name workers --index 1");
  children[1] = Skip(children[1], 2);
  EXPECT_EQ(LoadCheckpoint("s"),
            (Checkpoint{{"default", parent}, {"workers", children}}));
  Fails("philox split 2 --state s --into workers", "already has 'workers'");
  Fails("philox split 1e12 --state s", "from 1 to 10000000");
}

TEST_F(StateCommands, FillResumesWhereItStopped) {
  Succeeds("philox fill normal --state s --shape 1000 --out a.npy");
  EXPECT_THAT(Succeeds("philox fill normal --state s --shape 5 --out b.npy"),
              HasSubstr(ToText(Skip(kSeed42, 500))));
  EXPECT_EQ(NpyValues("a.npy") + NpyValues("b.npy"),
            ValuesOf(Normal<double>{}, kSeed42, 1005));
  EXPECT_EQ(Saved(), Skip(kSeed42, 503));
  Succeeds("philox fill tensorflow_uniform --state s --shape 2");
  EXPECT_EQ(Saved(), Skip(kSeed42, 503 + 2 * 256));
}

TEST_F(StateCommands, FillThatFailsLeavesTheState) {
  const std::string fill = "philox fill normal --state s --shape 1e5 ";
  std::filesystem::create_symlink("s", "link");
  Fails(fill + "--out missing/x.npy", "No such file");
  Fails(fill + "--out /dev/full", "No space left");
  Fails("ulimit -f 100; " + fill + "--out x.npy", "x.npy: File too large");
  Fails(fill + "--out link", "is a state file");
  Fails(fill + "--out ''", "the value is empty");
  Fails(fill + "--seed 1", "excludes");
}

TEST_F(StateCommands, FillThatCannotSaveTheStateWritesNoValues) {
  SaveCheckpoint("s", {{"default", kSeed42}, {"big", std::vector<State>(999)}});
  Fails("ulimit -f 8; philox fill normal --state s --shape 1 --out x.npy",
        "cannot write s");
}

TEST_F(StateCommands, ADamagedOrMissingFileIsNamedAndLeft) {
  WriteFile("s", ReadFile("s").replace(60, 1, "!"));
  for (const std::string command :
       {"show", "skip 1", "split 1", "fill bits --shape 1 --out x.npy"}) {
    Fails("philox " + command + " --state s", "cannot read s: it is damaged");
    Fails("philox " + command + " --state gone", "gone: No such file");
  }
}

TEST_F(StateCommands, FillsAtOnceNeverShareABlock) {
  Succeeds(
      "seq 12 | xargs -P 12 -I @ philox fill bits --state s --shape 4000 "
      "--out @.npy");
  std::set<std::string> expected;
  std::set<std::string> written;
  for (uint64_t run = 0; run < 12; ++run) {
    expected.insert(
        ValuesOf(Bits<uint32_t>{}, Skip(kSeed42, 1000 * run), 4000));
    written.insert(NpyValues(std::to_string(run + 1) + ".npy"));
  }
  EXPECT_TRUE(written == expected);
  EXPECT_EQ(Saved(), Skip(kSeed42, 12000));
}

TEST_F(StateCommands, ARunWaitsForAnotherAndOutlivesItsKill) {
  MakePipe();
  Shell stuck(kStuckFill);
  const std::ifstream output = AwaitStuckFill();
  Shell second("exec philox skip 1 --state s");
  EXPECT_TRUE(Eventually([&] { return !second.ErrorsSoFar().empty(); }));
  EXPECT_EQ(Succeeds("philox show s --name default"), Line(kSeed42));
  stuck.Signal(SIGKILL);
  const Outcome outcome = second.Finish();
  EXPECT_THAT(outcome.err, HasSubstr("waiting for another run"));
  EXPECT_EQ(outcome.out, Line(Skip(kSeed42, 1)));
  EXPECT_THAT(Files(), ElementsAre("pipe", "s"));
}

TEST_F(StateCommands, AnInterruptedFillLeavesTheStateAndNoLitter) {
  MakePipe();
  Shell stuck(kStuckFill);
  std::ifstream output = AwaitStuckFill();
  stuck.Signal(SIGTERM);
  output.ignore(std::numeric_limits<std::streamsize>::max());
  EXPECT_EQ(stuck.Finish().status, 128 + SIGTERM);
  EXPECT_EQ(Saved(), kSeed42);
  EXPECT_THAT(Files(), ElementsAre("pipe", "s"));
}

TEST_F(StateCommands, OneInterruptEndsAWaitForAnotherWriter) {
  for (const std::string command :
       {"fill bits --shape 1 --state s --out x",
        "fill bits --shape 1 --state x", "seed 1 --force --state x",
        "skip 1 --state x", "split 1 --state x"}) {
    SCOPED_TRACE(command);
    {
      const AtomicFile writer("x");
      Shell waiting("exec philox " + command);
      ASSERT_TRUE(Eventually([&] { return !waiting.ErrorsSoFar().empty(); }));
      ExpectOneInterruptStops(waiting);
    }
    EXPECT_THAT(Files(), ElementsAre("s"));
  }
}

TEST_F(StateCommands, OneInterruptEndsAWaitForAPipeToBeOpened) {
  MakePipe();
  Shell stuck(kStuckFill);
  ASSERT_TRUE(Eventually([&] { return stuck.Catches(SIGINT); }));
  ExpectOneInterruptStops(stuck);
  EXPECT_THAT(Files(), ElementsAre("pipe", "s"));
}

TEST_F(StateCommands, OneInterruptEndsAWaitForAPipeToBeRead) {
  MakePipe();
  Shell stuck(kStuckFill);
  std::ifstream output = AwaitStuckFill();
  output.ignore(1000);  // Past the header, so the values are being written.
  ExpectOneInterruptStops(stuck);
  EXPECT_THAT(Files(), ElementsAre("pipe", "s"));
}

TEST_F(StateCommands, AFillWhoseStateIsTakenFromItLeavesNoOutput) {
  Succeeds("philox seed 7 --state newer");
  std::optional<AtomicFile> writer("x.npy");
  Shell fill("exec philox fill bits --shape 1 --state s --out x.npy");
  ASSERT_TRUE(Eventually([&] { return !fill.ErrorsSoFar().empty(); }));
  std::filesystem::rename("newer", "s");
  writer.reset();
  const Outcome outcome = fill.Finish();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("another writer"));
  EXPECT_EQ(Saved(), State::FromSeed(7));
  EXPECT_THAT(Files(), ElementsAre("s"));
}

}  // namespace
}  // namespace philox::test
