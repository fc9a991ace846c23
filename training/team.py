"""Gradient descent by two processes of one thread each, which is faster on a CPU than one process of two threads.

They share the weights. In each step, each finds the gradient of its own batches, and then updates half of the weights.
"""

import ctypes
import gc
import multiprocessing
import platform
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.optim import Optimizer

MEMBERS = 2  # not the number of cores, or the result would depend on the machine
BATCHES = 3  # for each member in a step. One large batch would not stay in the processor's cache.
WARM_UP, REPORT_EVERY = 60, 100  # steps
M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # from glibc's malloc.h
Batch = tuple[Tensor, ...]
Named = list[tuple[str, nn.Parameter]]


class Course(NamedTuple):
    losses: Callable[..., Tensor]  # of one batch; their sum is lowered
    batches: Callable[[int], Iterator[Batch]]  # for the member of that number; all of one shape
    optimisers: Callable[[Named], list[Optimizer]]
    steps: int
    steady: float  # the share of the steps before the rate starts to fall

    def rate(self, step: int) -> float:
        """As a share of the highest."""
        return min((step + 1) / WARM_UP, 1, 0.02 + (1 - step / self.steps) / (1 - self.steady))


def keep_freed_memory() -> None:
    """Or glibc hands each large tensor back to the kernel, which then has to clear it again."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 2**31 - 1)


def fit(network: nn.Module, course: Course) -> None:
    """Changes the network in place."""
    named = sorted(network.share_memory().named_parameters(), key=lambda pair: pair[1].shape)
    gradients = [{name: torch.zeros_like(each).share_memory_() for name, each in named} for _ in range(MEMBERS)]
    barrier = multiprocessing.get_context("fork").Barrier(MEMBERS)

    def work(member: int) -> None:
        gc.disable()  # it would walk millions of prepared sentences again and again, and they hold no cycles
        keep_freed_memory()
        torch.manual_seed(member)
        for name, each in named:
            each.grad = gradients[member][name]
        own, batches = named[member::MEMBERS], course.batches(member)
        losses, optimisers = torch.compile(course.losses, dynamic=False), course.optimisers(own)
        schedules = [torch.optim.lr_scheduler.LambdaLR(each, course.rate) for each in optimisers]
        seen, started = [], time.monotonic()
        for step in range(1, course.steps + 1):
            for batch in islice(batches, BATCHES):
                with torch.enable_grad():
                    (found := losses(*batch)).sum().backward()
                seen.append(found.detach())
            barrier.wait()
            for name, _ in own:
                gradients[member][name].copy_(sum(each[name] for each in gradients))
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                schedule.step()
            barrier.wait()
            network.zero_grad(set_to_none=False)
            if member == 0 and (step % REPORT_EVERY == 0 or step == course.steps):
                means = ", ".join(f"{each:.4f}" for each in torch.stack(seen).mean(0).tolist())
                print(f"step {step} of {course.steps}: losses {means}; {time.monotonic() - started:.0f} s", flush=True)
                seen.clear()

    torch.multiprocessing.start_processes(work, nprocs=MEMBERS, start_method="fork")
