"""Benchmark results, in Google Benchmark's JSON under the names of rows.h."""

import dataclasses
import json
import pathlib
from collections.abc import Iterable
from typing import Any

SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}


@dataclasses.dataclass
class Row:
    device: str
    fill: str
    layout: str
    elements: int
    bytes: float
    seconds: dict[str, float] = dataclasses.field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.fill.split()[0]

    @property
    def dtype(self) -> str:
        return self.fill.split()[1]

    @property
    def parameters(self) -> dict[str, float]:
        pairs = (word.split("=") for word in self.fill.split()[2:])
        return {name: float(value) for name, value in pairs}

    def speed(self, who: str) -> float:
        """In GB/s."""
        return self.bytes / self.seconds[who] / 1e9

    def ours(self) -> list[str]:
        return [who for who in self.seconds if who.startswith("philox")]

    def fastest_peer(self) -> str | None:
        peers = set(self.seconds) - set(self.ours()) - {"store", "copy"}
        return min(peers, key=self.seconds.__getitem__, default=None)


def read_rows(paths: Iterable[str | pathlib.Path]) -> list[Row]:
    """Of a result that is there more than once, it keeps the fastest."""
    rows: dict[tuple[str, ...], Row] = {}
    for path in paths:
        for result in json.loads(pathlib.Path(path).read_text())["benchmarks"]:
            device, fill, layout, elements, who = result["name"].split("/")[:5]
            seconds = result["real_time"] * SECONDS_PER_UNIT[result["time_unit"]]
            size = round(result["bytes_per_second"] * seconds)
            row = Row(device, fill, layout, int(elements), size)
            times = rows.setdefault((device, fill, layout, elements), row).seconds
            times[who] = min(seconds, times.get(who, seconds))
    return list(rows.values())


def to_json(rows: Iterable[Row]) -> dict[str, Any]:
    return {
        "benchmarks": [
            {
                "name": f"{row.device}/{row.fill}/{row.layout}/{row.elements}/{who}",
                "real_time": seconds,
                "time_unit": "s",
                "bytes_per_second": row.bytes / seconds,
            }
            for row in rows
            for who, seconds in row.seconds.items()
        ]
    }
