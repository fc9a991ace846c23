"""Gradient descent, for every network that is trained here, on a CPU or a GPU.

A step adds up the gradients of a few streams of data. On a CPU, each stream has a process of one thread, which is
faster than one process of several threads. They share the weights, and each updates its own part of them.
"""

import gc
import io
import multiprocessing
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from gptad_lint.core.files import write_atomically
from training.config import Schedule
from training.precision import WithoutEmulation
from training.processes import keep_freed_memory

Batch = tuple[Tensor, ...]
Named = list[tuple[str, nn.Parameter]]


class Task(NamedTuple):
    name: str
    network: nn.Module
    losses: Callable[..., dict[str, Tensor]]  # of one batch; their sum is lowered
    batches: Callable[[int, int], Iterator[Batch]]  # of a stream, after so many steps; all have one shape
    optimisers: Callable[[Named], list[Optimizer]]
    schedule: Schedule
    validate: Callable[[], dict[str, float]] = dict


def save(file: Path, state: object) -> None:
    buffer = io.BytesIO()
    torch.save(state, buffer)
    write_atomically(file, buffer.getvalue())


def states_by_name(optimisers: list[Optimizer], named: Named) -> dict[str, Any]:
    """By name, so that a run can go on with another number of processes."""
    return {name: optimiser.state[each] for optimiser in optimisers for name, each in named if each in optimiser.state}


def restore(optimisers: list[Optimizer], named: Named, states: dict[str, Any]) -> None:
    names = {each: name for name, each in named}
    for optimiser in optimisers:
        for each in (each for group in optimiser.param_groups for each in group["params"]):
            if state := states.get(names[each]):
                optimiser.state[each] = {key: value.to(each.device) for key, value in state.items()}


class Trainer:
    def __init__(self, task: Task, checkpoint: Path, device: torch.device, processes: int) -> None:
        self.task, self.checkpoint, self.device = task, checkpoint, device
        self.workers = min(processes, task.schedule.streams) if device.type == "cpu" else 1
        self.steps_done, self.optimiser_states = 0, {}
        if checkpoint.exists():
            stored = torch.load(checkpoint, map_location="cpu")
            task.network.load_state_dict(stored["weights"])
            self.steps_done, self.optimiser_states = stored["step"], stored["optimisers"]
            print(f"{task.name}: going on from step {self.steps_done}", flush=True)
        # In order of shape, so that the workers get equal parts by taking turns.
        self.named = sorted(task.network.to(device).named_parameters(), key=lambda pair: pair[1].shape)
        self.gradients = [{name: torch.zeros_like(each) for name, each in self.named} for _ in range(self.workers)]
        self.barrier = multiprocessing.get_context("fork").Barrier(self.workers)

    def fit(self) -> None:
        """Changes the network in place, and leaves it on the device."""
        if self.steps_done >= self.task.schedule.steps:
            return
        keep_freed_memory()
        gc.disable()  # it would walk millions of prepared sentences again and again, and they hold no cycles
        try:
            if self.workers == 1:
                self.work(0)
            else:
                self.task.network.share_memory()
                for gradient in (each for own in self.gradients for each in own.values()):
                    gradient.share_memory_()
                torch.multiprocessing.start_processes(self.work, nprocs=self.workers, start_method="fork")
        finally:
            gc.enable()

    def work(self, worker: int) -> None:
        task, schedule, started = self.task, self.task.schedule, time.monotonic()
        for name, each in self.named:
            each.grad = self.gradients[worker][name]
        own = self.named[worker :: self.workers]
        optimisers = task.optimisers(own)
        restore(optimisers, own, self.optimiser_states)
        rates = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
        streams = [task.batches(stream, self.steps_done) for stream in range(worker, schedule.streams, self.workers)]
        losses = torch.compile(task.losses, dynamic=False) if schedule.compile else task.losses
        recent: list[dict[str, Tensor]] = []
        for step in range(self.steps_done + 1, schedule.steps + 1):
            for batch in (batch for stream in streams for batch in islice(stream, schedule.batches)):
                with torch.enable_grad():
                    found = losses(*(each.to(self.device) for each in batch))
                    torch.stack(list(found.values())).sum().backward()
                recent.append({name: loss.detach() for name, loss in found.items()})
            for group, rate in rates:
                group["lr"] = rate * schedule.share_of_rate(step - 1)
            self.update(worker, own, optimisers)
            if step % schedule.report_every == 0 or step == schedule.steps:
                self.save_checkpoint(worker, step, states_by_name(optimisers, own))
                if worker == 0:
                    self.report(step, recent, time.monotonic() - started)
                recent.clear()

    def update(self, worker: int, own: Named, optimisers: list[Optimizer]) -> None:
        self.barrier.wait()
        others = [gradients for other, gradients in enumerate(self.gradients) if other != worker]
        for name, _ in own:
            for gradients in others:
                self.gradients[worker][name] += gradients[name]
        with WithoutEmulation():
            for optimiser in optimisers:
                optimiser.step()
        self.barrier.wait()
        self.task.network.zero_grad(set_to_none=False)

    def save_checkpoint(self, worker: int, step: int, own_states: dict[str, Any]) -> None:
        """One file, so that it is whole or absent. No weight changes until the first worker has written it."""
        parts = [self.checkpoint.with_name(f"{self.checkpoint.name}.{number}") for number in range(self.workers)]
        save(parts[worker], own_states)
        self.barrier.wait()
        if worker == 0:
            states = {name: state for part in parts for name, state in torch.load(part, map_location="cpu").items()}
            save(self.checkpoint, {"step": step, "weights": self.task.network.state_dict(), "optimisers": states})
            for part in parts:
                part.unlink()

    def report(self, step: int, recent: list[dict[str, Tensor]], seconds: float) -> None:
        with torch.no_grad():
            figures = {f"{name} loss": torch.stack([each[name] for each in recent]).mean().item() for name in recent[0]}
            figures |= {f"validation {name}": value for name, value in self.task.validate().items()}
        listed = ", ".join(f"{name} {value:.4f}" for name, value in figures.items())
        print(f"{self.task.name}: step {step} of {self.task.schedule.steps}, {seconds:.0f} s: {listed}", flush=True)
