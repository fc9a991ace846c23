import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS


@pytest.mark.parametrize(
    ("source", "syntax"),
    [(">" * 500 + " a", "markdown"), ("".join(" " * n + "- a\n\n" for n in range(0, 400, 2)), "rst")],
    ids=["md", "rst"],
)
def test_deep_nesting_is_refused(source, syntax):
    with pytest.raises(UncheckableError, match="nested"):
        extract(source, FORMATS[syntax])


@pytest.mark.parametrize(
    ("piece", "syntax"),
    [("> # a\nb\n", "markdown"), ("*a* [b] ", "markdown"), ("- a\n\nb\n\n", "rst"), ("*a* ", "rst"), ("a\n", "text")],
)
def test_a_slow_parse_is_stopped_on_any_thread(monkeypatch, piece, syntax):
    monkeypatch.setattr(limits, "PARSE_SECONDS", 0.02)
    with ThreadPoolExecutor() as pool, pytest.raises(UncheckableError, match="seconds to parse"):
        pool.submit(extract, piece * 200_000, FORMATS[syntax]).result()


def test_time_spent_waiting_for_the_processor_does_not_count(monkeypatch):
    monkeypatch.setattr(limits, "PARSE_SECONDS", 0.1)
    with limits.limited():
        time.sleep(0.3)
        limits.check_time()
        started = time.thread_time()
        with pytest.raises(UncheckableError):
            while time.thread_time() < started + 1:
                limits.check_time()


def test_a_long_chain_of_hyphens_is_no_slow_step():
    assert len(extract("a-" * 100_000, FORMATS["rst"]).sentences) == 1
