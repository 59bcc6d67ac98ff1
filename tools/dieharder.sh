#!/usr/bin/env bash
# Runs the tests of `dieharder -a` on each family of //tools:interleave, one on
# every core, and prints a line for each result. Every test starts its stream
# anew. The lagged sums take most of the time, and come last.
#
#   ./bazelw build //tools:interleave
#   timeout 1h tools/dieharder.sh bazel-bin/tools/interleave
set -euo pipefail

export interleave=${1:?give the path of the interleave program}

list_tests() {
  printf -- '-d %s\n' 17 {0..16} {100..102} {204..209}
  printf -- '-d 200 -n %s\n' {1..12}
  printf -- '-d 201 -n %s\n' {2..5}
  printf -- '-d 202 -n %s\n' {2..5}
  printf -- '-d 203 -n %s\n' {0..32}
}

run_test() {
  "$interleave" "$1" | dieharder -g 200 "${@:2}" |
    sed -nE "/PASSED|WEAK|FAILED/ s/^/$1|/p"
}
export -f run_test

list_tests | while read -r flags; do
  printf "%s $flags\n" raw children seeds retries
done | xargs -P "$(nproc)" -L 1 bash -c 'run_test "$@"' run_test
