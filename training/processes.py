"""Forked processes, which inherit their job and its data, so that neither is pickled."""

import ctypes
import multiprocessing
import platform
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # from glibc's malloc.h
LARGEST_INT = 2**31 - 1
inherited_jobs: list[Callable[[Any], Any]] = []


def call_inherited_job(item: Any) -> Any:
    return inherited_jobs[-1](item)


def parallel_map(job: Callable[[Any], Any], items: Iterable[Any], processes: int) -> list[Any]:
    if processes == 1:
        return list(map(job, items))
    inherited_jobs.append(job)
    try:
        with ProcessPoolExecutor(processes, multiprocessing.get_context("fork")) as pool:
            return list(pool.map(call_inherited_job, items))
    finally:
        inherited_jobs.pop()


def keep_freed_memory() -> None:
    """Or glibc hands each large tensor back to the kernel, which then has to clear it again."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_MMAP_MAX, 0)
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, LARGEST_INT)
