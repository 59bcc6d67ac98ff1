"""Prints how busy each unit of the GPU is during our fills. Needs ncu.

    python3 benchmarks/gpu_units.py bazel-bin/benchmarks/cuda [REGEX]

Figures are percent of the unit's peak, in the longest kernel of each row.
"Dispatch" is "Issue" with each wide multiply counted as the 4 cycles for which
it holds the port.
"""

import argparse
import csv
import subprocess

DURATION = "gpu__time_duration.sum"
INSTRUCTIONS = "smsp__inst_executed.sum"
CYCLES = "smsp__cycles_elapsed.sum"
HEAVY_CYCLES = "sm__pipe_fmaheavy_cycles_active.sum"
HEAVY_INSTRUCTIONS = "sm__inst_executed_pipe_fmaheavy.sum"
COUNTS = [DURATION, INSTRUCTIONS, CYCLES, HEAVY_CYCLES, HEAVY_INSTRUCTIONS]
UNITS = {
    "Memory": "dram__throughput.avg",
    "Issue": "sm__issue_active.avg",
    "ALU": "sm__pipe_alu_cycles_active.avg",
    "FP64": "sm__pipe_fp64_cycles_active.avg",
    "Warps": "sm__warps_active.avg",
}
METRICS = [f"{metric}.pct_of_peak_sustained_elapsed" for metric in UNITS.values()]


def profile(program: str, rows: str) -> list[dict[str, str]]:
    """A record for each kernel, whose name starts with its row's."""
    command = [
        *("ncu", "--clock-control=none", "--csv", "--page=raw", "--print-units=base"),
        *("--nvtx", "--nvtx-include=warm-up/", "--print-nvtx-rename=kernel"),
        "--metrics=" + ",".join(COUNTS + METRICS),
        *(program, f"--benchmark_filter=^cuda/({rows}).*/philox/"),
    ]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    records = csv.DictReader(line for line in text.splitlines() if line.startswith('"'))
    return [record for record in records if record["ID"]]


def number(record: dict[str, str], metric: str) -> float:
    return float(record[metric].replace(",", ""))


def dispatch_percent(record: dict[str, str]) -> float:
    # The heavy pipe takes 4 cycles for a wide multiply, and 2 for anything else.
    wide = number(record, HEAVY_CYCLES) / 2 - number(record, HEAVY_INSTRUCTIONS)
    return 100 * (number(record, INSTRUCTIONS) + 3 * wide) / number(record, CYCLES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program")
    parser.add_argument("rows", nargs="?", default=".", help="such as 'gamma|normal float64'")
    flags = parser.parse_args()

    longest: dict[tuple[str, ...], dict[str, str]] = {}
    for record in profile(flags.program, flags.rows):
        row = tuple(record["Kernel Name"].split("cuda/", 1)[1].split("/")[:3])
        longest[row] = max(longest.get(row, record), record, key=lambda r: number(r, DURATION))
    print(f"| Fill | Layout | Instructions a value | Dispatch | {' | '.join(UNITS)} |")
    print("|---|---" + "|--:" * (2 + len(UNITS)) + "|")
    for (fill, layout, elements), record in longest.items():
        cells = [
            fill,
            layout.replace("contiguous", ""),
            f"{32 * number(record, INSTRUCTIONS) / int(elements):.1f}",
            f"{dispatch_percent(record):.0f}",
            *(f"{number(record, metric):.0f}" for metric in METRICS),
        ]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
