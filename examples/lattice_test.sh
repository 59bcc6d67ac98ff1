#!/usr/bin/env bash
# The lattice's field must not depend on the number of ranks, on the device, or
# on a stop at a checkpoint.
set -euo pipefail

lattice=$1
export HOME=${HOME:-${TEST_TMPDIR:-/tmp}}
run() {
  local ranks=$1
  shift
  mpirun --allow-run-as-root --oversubscribe --mca plm isolated \
    --mca btl self,vader --mca btl_vader_single_copy_mechanism none \
    -n "$ranks" "$lattice" "$@"
}

expected=$(run 1 cpu 3)
[[ $expected == field\ * && $(run 1 cpu 2) != "$expected" ]]

devices=(cpu)
if [[ ${2-} == with_cuda ]] && nvidia-smi >/dev/null 2>&1; then
  devices+=(cuda)
else
  echo "cuda skipped: there is no GPU, or the build has no CUDA"
fi
for device in "${devices[@]}"; do
  for ranks in 1 2 4; do
    field=$(run "$ranks" "$device" 3)
    echo "$device on $ranks: $field"
    [[ $field == "$expected" ]]
  done

  # One sweep on 4 ranks, then two more on 2 ranks of the CPU.
  checkpoint=$(mktemp -d -p "${TEST_TMPDIR:-/tmp}")/run.philox
  run 4 "$device" 1 "$checkpoint" >/dev/null
  field=$(run 2 cpu 2 "$checkpoint")
  echo "$device on 4, resumed on 2: $field"
  [[ $field == "$expected" ]]
done
