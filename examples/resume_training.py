"""Trains a small model with dropout, stops, and resumes in a new process.

The resumed run ends on the same weights as an unbroken one. Every random number
comes from one state and the step's number, so those are all that it saves.

    python examples/resume_training.py
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from torch import Tensor, nn

import philox
import philox.torch

STEPS = 60


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(8, 64)
        self.dropout = philox.torch.Dropout(0.1)
        self.head = nn.Linear(64, 1)

    def forward(self, x: Tensor, batch: philox.torch.Batch) -> Tensor:
        y: Tensor = self.head(self.dropout(self.hidden(x).relu(), batch, call=0))
        return y


def train(checkpoint: Path, until: int) -> None:
    """Trains up to step `until`, from `checkpoint` if there is one, and saves it."""
    model = Model()
    philox.torch.name_dropouts(model)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        root, start = saved["root"], saved["step"]
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
    else:
        root, start = philox.torch.seed(42), 0
        for name, parameter in model.named_parameters():
            if parameter.ndim > 1:
                philox.torch.init.normal_(parameter, root, name, std=0.1)
            elif "bias" in name:  # A norm's weight would keep its ones.
                nn.init.zeros_(parameter)

    data, masks = philox.fold_in(root, "data"), philox.fold_in(root, "dropout")
    for step in range(start, until):
        x = philox.normal(philox.fold_in(data, step), size=(32, 8))
        prediction = model(x, philox.torch.Batch(masks, step, rows=0))
        loss = nn.functional.mse_loss(prediction, x.abs().sum(dim=1, keepdim=True))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step in (start, until - 1):
            print(f"{checkpoint.stem}: step {step}, loss {loss.item():.6f}", flush=True)

    progress = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
    draft = checkpoint.with_suffix(".draft")  # So that a kill leaves the old one whole.
    torch.save({"root": root, "step": until, **progress}, draft)
    draft.replace(checkpoint)


def compare(folder: Path) -> None:
    unbroken, resumed = folder / "unbroken.pt", folder / "resumed.pt"
    train(unbroken, STEPS)
    train(resumed, STEPS // 3)
    subprocess.run([sys.executable, __file__, "--resume", resumed], check=True)
    weights = [torch.load(path)["model"] for path in (unbroken, resumed)]
    torch.testing.assert_close(weights[0], weights[1], rtol=0, atol=0)
    print("Both runs end on the same weights.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--resume", type=Path, help="finish the run in this checkpoint")
    if path := parser.parse_args().resume:
        train(path, STEPS)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(Path(scratch))
