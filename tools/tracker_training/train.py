"""Trains the beat tracker's network on the spectra that the scripts beside it wrote.

python -m tools.tracker_training.train FOLDER... --steps 12000

It needs PyTorch, and overwrites the game's weights unless given --output. Raise the tracker's
VERSION afterwards.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.random import Generator

from rhythm_dungeon.rhythm.tracking.curves import FloatArray, TimeSeries
from rhythm_dungeon.rhythm.tracking.features import Spectrograms
from rhythm_dungeon.rhythm.tracking.network import (
    DILATIONS,
    STEP_SECONDS,
    TAPS,
    WEIGHTS_FILE,
    network_inputs,
)

_CHANNELS = 32
_BATCH = 5
_DROPOUT = 0.08
_EXCERPT_STEPS = 1000
_TARGET_SECONDS = 0.022
_REPORT_STEPS = 250
_CHECK_EVERY = 25


class Example:
    """Holds one recording's inputs and true beats. Its downbeats may be unknown."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as file:
            names = zip(("bands", "partials", "notes"), file["steps"], strict=True)
            curves = [TimeSeries(file[name].astype(np.float32), step) for name, step in names]
            self.beats, self.downbeats = file["beats"], file.get("downbeats")
        seconds = np.arange(0, curves[0].seconds[-1], STEP_SECONDS)
        self.inputs = network_inputs(Spectrograms(*curves), seconds).astype(np.float16)

    def excerpt(self, random: Generator) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Returns a stretch at another, drifting speed: inputs, targets and their weights."""
        turns = np.linspace(0, random.uniform(0.5, 4), _EXCERPT_STEPS) + random.random()
        drift = random.uniform(-0.04, 0.04) * np.sin(2 * np.pi * turns)
        places = np.cumsum(np.exp(random.uniform(-0.15, 0.15) + drift))
        places += random.uniform(0, len(self.inputs) - 1 - places[-1])
        seconds = places * STEP_SECONDS

        def distance(times: FloatArray | None) -> FloatArray:
            padded = np.concatenate([[-99], [] if times is None else times, [999]])
            after = np.searchsorted(padded, seconds)
            return np.asarray(np.minimum(padded[after] - seconds, seconds - padded[after - 1]))

        gaps = distance(self.beats), distance(self.downbeats)
        playing = (seconds > min(self.beats, default=99)) & (gaps[0] < 1)
        targets = np.array([*np.exp(-0.5 * (np.array(gaps) / _TARGET_SECONDS) ** 2), playing])
        weights = np.array([[1], [self.downbeats is not None], [0.1]])
        inputs = self.inputs[np.rint(places).astype(int)].astype(np.float32)
        return inputs, targets.astype(np.float32), weights.astype(np.float32)


def build_network(inputs: int) -> Any:
    """Returns layers with the names that the game's `network.py` reads."""
    nn = torch.nn
    wide = [nn.Conv1d(_CHANNELS, _CHANNELS, TAPS, 1, TAPS // 2 * d, d) for d in DILATIONS]
    return nn.ModuleDict(
        {
            "first": nn.Conv1d(inputs, 2 * _CHANNELS, 1),
            "second": nn.Conv1d(2 * _CHANNELS, _CHANNELS, 1),
            "wide": nn.ModuleList(wide),
            "mix": nn.ModuleList(nn.Conv1d(_CHANNELS, _CHANNELS, 1) for _ in DILATIONS),
            "last": nn.Conv1d(_CHANNELS, 3, 1),
        }
    )


def losses(network: Any, random: Generator, examples: list[Example], disturb: bool) -> Any:
    """Returns the loss of each output. Disturbed inputs keep the network from trusting any one."""
    excerpts = [example.excerpt(random) for example in examples]
    inputs, targets, weights = (torch.from_numpy(np.stack(x)) for x in zip(*excerpts, strict=True))
    if disturb:
        shape = (len(inputs), 1, inputs.shape[2])
        inputs *= (1 + 0.15 * torch.randn(shape)) * (torch.rand(shape) > 0.06) / 0.94
        starts = torch.randint(-10, 2 * shape[2], (len(inputs), 1, 1))
        inputs *= (torch.arange(shape[2]) - starts) // 10 != 0
        # Real mixes are denser than synthesised ones, as if a second piece played faintly.
        stray = inputs.roll(1, 0).flip(1)
        inputs += 0.35 * torch.rand(len(inputs), 1, 1) ** 2 * (stray - stray.mean(1, True))

    def convolve(module: Any, state: Any) -> Any:
        """Treats the steps as a picture of one row, with channels last, which is quicker."""
        padding, dilation = (0, *module.padding), (1, *module.dilation)
        return torch.conv2d(state, module.weight[:, :, None], module.bias, 1, padding, dilation)

    def layer(number: int, state: Any) -> Any:
        wide = convolve(network["wide"][number], state)
        wide = torch.nn.functional.dropout2d(wide.relu_(), _DROPOUT, training=disturb)
        return state + convolve(network["mix"][number], wide)

    first = convolve(network["first"], inputs[:, None].permute(0, 3, 1, 2))
    fine = layer(0, convolve(network["second"], first.relu_()))
    coarse = torch.nn.functional.avg_pool2d(fine, (1, 2))
    for number in range(1, len(DILATIONS) - 1):
        coarse = layer(number, coarse)
    state = layer(
        len(DILATIONS) - 1, fine + torch.nn.functional.interpolate(coarse, fine.shape[2:])
    )
    outputs = convolve(network["last"], state.relu())[:, :, 0]
    loss = torch.nn.functional.binary_cross_entropy_with_logits
    return loss(outputs, targets, weights, reduction="none").mean((0, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the beat tracker's network.")
    parser.add_argument("folders", metavar="FOLDER", type=Path, nargs="+")
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--rate", type=float, default=0.003, help="The highest learning rate.")
    parser.add_argument("--start", type=Path, help="Go on from these weights.")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    random = np.random.default_rng(options.steps)
    examples = [Example(path) for each in options.folders for path in sorted(each.glob("*.npz"))]
    checks = examples[::_CHECK_EVERY]
    del examples[::_CHECK_EVERY]

    network = build_network(examples[0].inputs.shape[1])
    network["last"].bias.data = torch.tensor([-2.0, -3.5, 2.0])
    if options.start:
        network.load_state_dict({k: torch.tensor(v) for k, v in np.load(options.start).items()})
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    total = torch.zeros(3)
    for step in range(1, options.steps + 1):
        share = min(step / 100, 1, 1.5 * (1 - step / options.steps) + 0.01)
        optimiser.param_groups[0]["lr"] = options.rate * share
        batch = [examples[index] for index in random.integers(len(examples), size=_BATCH)]
        loss = losses(network, random, batch, disturb=True)
        optimiser.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 0.5, foreach=True)
        optimiser.step()
        total += loss.detach()
        if step % _REPORT_STEPS == 0 or step == options.steps:
            with torch.no_grad():
                checked = losses(network, np.random.default_rng(0), checks, disturb=False)
            print(step, "training", total / _REPORT_STEPS, "left out", checked, flush=True)
            total.zero_()
            weights = {name: each.half().numpy() for name, each in network.state_dict().items()}
            np.savez(options.output, **weights)


if __name__ == "__main__":
    main()
