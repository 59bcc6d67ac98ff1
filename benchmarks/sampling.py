"""Times tokens, weighted picks and Dirichlet rows from Python, beside their peers.

    python benchmarks/sampling.py [--device cuda] [--flashinfer SO] [--logits NPY]

It prints a table of microseconds: on a GPU within a CUDA graph, and on the CPU for one core.
"""

import argparse
import ctypes
import timeit
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from torch import Tensor

import philox
import philox.torch

Work = Callable[[], object]
# A name, our call, and the peers' calls.
Job = tuple[str, Work, dict[str, Work]]

TOKENS = {
    "cuda": [
        (1, 32000),
        (1, 151936),
        (3, 100277),
        (8, 128256),
        (32, 151936),
        (64, 262144),
        (100, 65024),
        (256, 128256),
        (1024, 50257),
    ],
    "cpu": [(1, 50257), (16, 128256)],
}
FILTERS = {"": (0, 1.0), ", top-p 0.9": (0, 0.9), ", top-k 50 and top-p 0.9": (50, 0.9)}
# Picks, and the weights that they are from.
PICKS = {
    "cuda": [(10**6, 10**6), (8 * 10**6, 8 * 10**6), (256, 8 * 10**6), (2**24, 1000)],
    "cpu": [(500_000, 10), (500_000, 1000), (500_000, 500_000)],
}
ROWS = {"cuda": [(2**20, 4), (65536, 100), (16384, 1000)], "cpu": [(100_000, 4), (10_000, 100)]}
DIRICHLET = {"cuda": [(2**20, 4), (64, 50000), (1, 4 * 10**6)], "cpu": [(20_000, 5), (4, 50000)]}


def microseconds(work: Work, device: str) -> float:
    work()
    if device == "cpu":
        return 1e6 * min(timeit.repeat(work, number=1, repeat=5))
    calls, graph = 10, torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(calls):
            work()
    events = [torch.cuda.Event(enable_timing=True) for _ in range(4)]
    for event in events:
        graph.replay()
        event.record()
    torch.cuda.synchronize()
    return 1e3 * float(min(map(torch.cuda.Event.elapsed_time, events, events[1:]))) / calls


def torch_race(weights: Tensor) -> Tensor:
    """What torch.multinomial does for one pick, without the checks that a graph forbids."""
    return (weights / torch.empty_like(weights).exponential_()).argmax(-1)


def torch_tokens(logits: Tensor, top_k: int, top_p: float) -> Tensor:
    if top_p == 1:
        return torch_race(logits.softmax(-1))
    largest, order = logits.topk(top_k) if top_k else logits.sort(descending=True)
    chances = largest.softmax(-1)
    return order.gather(1, torch_race(chances * (chances.cumsum(-1) - chances < top_p))[:, None])


def torch_picks(weights: Tensor, count: int) -> Tensor:
    sums = weights.cumsum(0)
    return torch.searchsorted(sums, torch.rand(count, device=weights.device) * sums[-1])


def flashinfer(library: ctypes.CDLL, logits: Tensor, top_k: int, top_p: float) -> Work:
    # Probabilities, tokens, their validity, and a workspace.
    sizes = logits.numel(), len(logits), len(logits), 1 << 20
    buffers = [logits, *map(logits.new_empty, sizes)]

    def work() -> None:
        pointers = [ctypes.c_void_p(buffer.data_ptr()) for buffer in buffers]
        stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
        numbers = ctypes.c_size_t(4 << 20), *logits.shape, top_k, ctypes.c_float(top_p)
        if code := library.Sample(*pointers, *numbers, stream):
            raise RuntimeError(f"FlashInfer failed with CUDA error {code}")

    return work


def token_jobs(name: str, logits: Tensor, library: ctypes.CDLL | None) -> Iterator[Job]:
    positions = torch.arange(len(logits), device=logits.device)
    ours = partial(philox.sample, philox.seed(positions), logits, positions=positions, threads=1)
    for filters, (top_k, top_p) in FILTERS.items():
        peers: dict[str, Work] = {"PyTorch": partial(torch_tokens, logits, top_k, top_p)}
        if library is not None:
            peers["FlashInfer"] = flashinfer(library, logits, top_k, top_p)
        if logits.is_cuda and not filters:
            import triton_peer

            peers["Triton"] = partial(triton_peer.sample, logits)
        yield name + filters, partial(ours, top_k=top_k, top_p=top_p), peers


def other_jobs(device: str) -> Iterator[Job]:
    state = philox.torch.seed(0, device)

    def weights(*shape: int) -> Tensor:
        return torch.rand(shape, device=device) + 0.5

    for count, size in PICKS[device]:
        w = weights(size)
        ours = partial(philox.categorical, state, size=count, weights=w, threads=1)
        yield f"{count} picks from {size}", ours, {"PyTorch": partial(torch_picks, w, count)}
    for rows, size in ROWS[device]:
        w = weights(rows, size)
        ours = partial(philox.categorical, state, weights=w, threads=1)
        yield f"one pick a row, {rows} x {size}", ours, {"PyTorch": partial(torch_race, w)}
    for rows, size in DIRICHLET[device]:
        alpha = weights(rows, size)
        ours = partial(philox.dirichlet, state, alpha, threads=1)
        yield (
            f"Dirichlet, {rows} x {size}",
            ours,
            {"PyTorch": partial(torch._sample_dirichlet, alpha)},
        )


def jobs(device: str, library: ctypes.CDLL | None, real: Tensor | None) -> Iterator[Job]:
    for rows, size in TOKENS[device]:
        yield from token_jobs(
            f"{rows} x {size}", 3 * torch.randn(rows, size, device=device), library
        )
    if real is not None:
        for rows in (1, 24, 256) if device == "cuda" else (1,):
            logits = real[torch.arange(rows) % len(real)].to(device)
            yield from token_jobs(f"{rows} x {real.shape[1]}, real", logits, library)
    yield from other_jobs(device)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", choices=TOKENS, default="cpu")
    parser.add_argument("--flashinfer", type=ctypes.CDLL, help="a build of flashinfer_peer.cu")
    parser.add_argument("--logits", type=np.load, help="rows of a model's own, in float32")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)

    real = None if arguments.logits is None else torch.from_numpy(arguments.logits)
    print("| Job | Ours | Fastest peer | Ratio |\n|---|--:|--:|--:|")
    for name, ours, peers in jobs(arguments.device, arguments.flashinfer, real):
        own = microseconds(ours, arguments.device)
        best, who = min((microseconds(work, arguments.device), who) for who, work in peers.items())
        print(f"| {name} | {own:.1f} | {who} {best:.1f} | {best / own:.2f} |", flush=True)


if __name__ == "__main__":
    main()
