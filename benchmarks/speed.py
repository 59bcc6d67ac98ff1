"""Runs every benchmark that this machine can, and prints the speed table.

    python3 benchmarks/speed.py [--chart docs/speed.svg]

A peer that is not installed is listed as absent.
"""

import argparse
import importlib.util
import json
import os
import pathlib
import subprocess
import sys
import tempfile
import time

from report import chart, tables
from results import Row, read_rows, to_json

HERE = pathlib.Path(__file__).resolve().parent
TARGETS = ["benchmarks:cpu", "benchmarks:cpu_mkl", "benchmarks:cuda", "cli:philox"]
# A shared CPU has slow spells that outlast a row, so each row keeps its best turn.
CPU_TURNS = 5


def build() -> dict[str, pathlib.Path]:
    """The programs that build here: some need CUDA or oneMKL."""
    programs = {}
    for target in TARGETS:
        command = [str(HERE.parent / "bazelw"), "build", f"//{target}"]
        if subprocess.run(command, cwd=HERE, check=False).returncode == 0:
            path = HERE.parent / "bazel-bin" / target.replace(":", "/")
            programs[path.name] = path
    return programs


def time_command(philox: pathlib.Path) -> list[Row]:
    """Whole processes that write a .npy file, to memory so that no disk is timed."""
    rows = []
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        out = f"{folder}/x.npy"
        for n in (1000, 2**26):
            ours = f"fill normal --seed 1 --shape {n} --dtype float32 --out {out}"
            commands = {"philox": [str(philox), *ours.split()]}
            if importlib.util.find_spec("numpy"):
                commands["NumPy"] = [
                    sys.executable,
                    "-c",
                    "import numpy as np; rng = np.random.Generator(np.random.SFC64(1));"
                    f"np.save('{out}', rng.standard_normal({n}, np.float32))",
                ]
            row = Row("command", "normal float32", "contiguous", n, 4 * n)
            for who, command in list(commands.items()) * 3:
                start = time.perf_counter()
                subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
                seconds = time.perf_counter() - start
                row.seconds[who] = min(seconds, row.seconds.get(who, seconds))
            rows.append(row)
    return rows


def measure(programs: dict[str, pathlib.Path], results: pathlib.Path) -> None:
    def run(name: str, command: list[str], **environment: str) -> None:
        print(f"Running {name}", file=sys.stderr)
        done = subprocess.run(
            command, env=os.environ | environment, capture_output=True, check=False
        )
        if done.returncode == 0:
            (results / f"{name}.json").write_bytes(done.stdout)
        else:
            print(f"{name} failed: {done.stderr.decode()[-500:]}", file=sys.stderr)

    commands = {name: [str(path), "--benchmark_format=json"] for name, path in programs.items()}
    if "cuda" in commands:
        run("cuda", commands["cuda"])
    for turn in range(CPU_TURNS):
        run(f"cpu_{turn}", commands["cpu"])
        if "cpu_mkl" in commands:
            run(f"cpu_mkl_{turn}", commands["cpu_mkl"])
            run(f"cpu_mkl_avx2_{turn}", commands["cpu_mkl"], MKL_ENABLE_INSTRUCTIONS="AVX2")
    ours = [str(path) for path in results.glob("*.json")]
    run(
        "frameworks",
        [sys.executable, str(HERE / "framework_peers.py"), *ours],
        XLA_PYTHON_CLIENT_PREALLOCATE="false",
    )
    for device in ("cpu", "cuda"):
        out = results / f"python_{device}.json"
        script = [sys.executable, str(HERE / "python_calls.py"), "--device", device]
        subprocess.run([*script, "--out", str(out)], stdout=sys.stderr, check=False)
    rows = time_command(programs["philox"])
    (results / "command.json").write_text(json.dumps(to_json(rows)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=pathlib.Path, help="a folder of programs already built")
    parser.add_argument(
        "--results",
        type=pathlib.Path,
        help="where to keep the JSON; if it has some, that is reported instead",
    )
    parser.add_argument("--chart", type=pathlib.Path, help="needs matplotlib")
    flags = parser.parse_args()

    results = flags.results or pathlib.Path(tempfile.mkdtemp(prefix="philox-speed-"))
    results.mkdir(parents=True, exist_ok=True)
    if not any(results.glob("*.json")):
        if flags.programs:
            paths = (flags.programs / target.split(":")[1] for target in TARGETS)
            measure({path.name: path for path in paths if path.exists()}, results)
        else:
            measure(build(), results)
    rows = read_rows(sorted(results.glob("*.json")))
    print(tables(rows))
    if flags.chart:
        chart(rows, flags.chart)


if __name__ == "__main__":
    main()
