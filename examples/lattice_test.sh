#!/usr/bin/env bash
# The lattice's field must not depend on the number of ranks, or on the device.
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
if nvidia-smi >/dev/null 2>&1; then
  devices+=(cuda)
else
  echo "cuda skipped: there is no GPU"
fi
for device in "${devices[@]}"; do
  for ranks in 1 2 4; do
    field=$(run "$ranks" "$device" 3)
    echo "$device on $ranks: $field"
    [[ $field == "$expected" ]]
  done
done
