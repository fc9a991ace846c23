"""Processes that share a long run's parsing. Threads cannot, since a parser holds the interpreter's lock."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from gptad_lint.core.errors import LintError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Subject = TypeVar("Subject")
Result = TypeVar("Result")

LONG_RUN = 1.0  # seconds of parsing. A worker takes a third of that to start, which a shorter run would not win back.
JOBS_AHEAD = 8  # for each worker, so that one long file does not leave the others idle
BYTES_AHEAD = 4_000_000  # in all. A parsed file takes about 20 times its size.


class Job(NamedTuple, Generic[Subject, Result]):
    subject: Subject  # stays with the caller
    work: Callable[[], Result]  # it must pickle, and so must its result
    size: int  # in bytes, of what it parses


class Workers:
    """With a count of 1, the caller's own thread does all the work. Close it after use."""

    def __init__(self, count: int = 1, start: "Callable[[int], Executor] | None" = None) -> None:
        self.count, self.start = count, start
        self.pool: Executor | None = None
        self.seconds_alone = 0.0

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def alone(self, work: Callable[[], Result]) -> Result:
        before = time.thread_time()
        try:
            return work()
        finally:
            self.seconds_alone += time.thread_time() - before

    def collect(self, future: "Future[Result]", work: Callable[[], Result]) -> Result:
        try:
            return future.result()
        except LintError:
            raise
        except Exception:  # its worker may have been killed
            return work()

    def submit(self, work: Callable[[], Result]) -> Callable[[], Result]:
        if self.start and self.count > 1 and self.seconds_alone >= LONG_RUN:
            try:
                self.pool = self.pool or self.start(self.count)
                return partial(self.collect, self.pool.submit(work), work)
            except (OSError, RuntimeError):  # a sandbox may allow no semaphores, or no more processes
                self.count = 1
        return partial(self.alone, work)

    def map(self, jobs: Iterable[Job[Subject, Result]]) -> Iterator[tuple[Subject, Callable[[], Result]]]:
        """Each subject in order, with a call that gives its result or raises its error."""
        waiting: deque[Job[Subject, Result]] = deque()
        held = 0
        for job in jobs:
            waiting.append(job._replace(work=self.submit(job.work)))
            held += job.size
            while len(waiting) > (JOBS_AHEAD * self.count if self.pool else 0) or held > BYTES_AHEAD:
                subject, work, size = waiting.popleft()
                held -= size
                yield subject, work
        yield from ((subject, work) for subject, work, _ in waiting)
