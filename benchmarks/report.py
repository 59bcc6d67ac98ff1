"""Turns benchmark results into Markdown tables and a chart."""

import itertools
import pathlib

from results import Row

PEERS = ["cuRAND", "PyTorch", "JAX", "oneMKL", "Random123", "NumPy"]


def is_latency(row: Row) -> bool:
    return row.elements < (2**23 if "cuda" in row.device else 2**12)


def figure(row: Row, who: str) -> str:
    if is_latency(row):
        return f"{row.seconds[who] * 1e6:.{2 if row.seconds[who] < 1e-4 else 0}f} µs"
    speed = row.speed(who)
    return f"{speed:.0f}" if speed >= 100 else f"{speed:.3g}"


def best(row: Row) -> str:
    """Our fill as users get it, which is the first that the benchmark lists."""
    return row.ours()[0]


def line(row: Row) -> str:
    ours = ", ".join(
        f"{who.removeprefix('philox')} {figure(row, who)}".strip() for who in row.ours()
    )
    peer = row.fastest_peer()
    versus = ratio = ""
    if peer is not None:
        versus = f"{peer} {figure(row, peer)}"
        if "oneMKL AVX2" in row.seconds.keys() - {peer}:
            versus += f", oneMKL AVX2 {figure(row, 'oneMKL AVX2')}"
        ratio = f"{row.seconds[peer] / row.seconds[best(row)]:.2f}"
    limit = next((figure(row, w) for w in ("copy", "store") if w in row.seconds), "")
    layout = "" if row.layout == "contiguous" else row.layout
    cells = [row.fill, layout, str(row.elements), ours, versus, ratio, limit]
    return f"| {' | '.join(cells)} |"


def tables(rows: list[Row]) -> str:
    text = []
    ordered = sorted((row for row in rows if row.ours()), key=lambda row: row.device)
    for device, group in itertools.groupby(ordered, lambda row: row.device):
        text += [
            f"### {device}\n",
            "| Fill | Layout | Elements | Ours | Fastest peer | Ratio | Limit |",
            "|---|---|--:|--:|--:|--:|--:|",
            *map(line, group),
            "",
        ]
    present = " ".join(who for row in rows for who in row.seconds)
    absent = [peer for peer in PEERS if peer not in present]
    return "\n".join([*text, f"Absent peers: {', '.join(absent) or 'none'}."])


def chart(rows: list[Row], path: pathlib.Path) -> None:
    """Large contiguous fills beside their fastest peers."""
    from matplotlib.figure import Figure

    drawing = Figure(figsize=(12, 10), layout="constrained")
    titles = {"cuda": "GPU", "cpu": "One CPU core"}
    for axes, (device, title) in zip(drawing.subplots(1, 2), titles.items(), strict=True):
        bars: dict[str, tuple[float, float]] = {}
        for row in rows:
            peer = row.fastest_peer()
            if row.device == device and row.layout == "contiguous" and peer and row.ours():
                bars.setdefault(row.fill, (row.speed(best(row)), row.speed(peer)))
        places = range(len(bars))
        ours, peers = ([pair[i] for pair in bars.values()] for i in (0, 1))
        axes.barh([y - 0.2 for y in places], ours, 0.4, label="philox", color="#1f5fa8")
        axes.barh([y + 0.2 for y in places], peers, 0.4, label="fastest peer", color="#b5b5b5")
        axes.set_yticks(places, list(bars), fontsize=8)
        axes.set(title=title, xlabel="GB/s", ylim=(len(bars), -1))
        axes.legend(loc="center right")
    drawing.savefig(path, metadata={"Date": None})
