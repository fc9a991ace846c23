"""What a session is told. It wins over a project's settings."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, TypedDict

from gptad_lint.core.errors import LintError, one_of
from gptad_lint.core.files import absolute
from gptad_lint.core.rules import SELECTORS, with_parts
from gptad_lint.detectors import DETECTORS
from gptad_lint.model.protocol import PRECISIONS, Request
from gptad_lint.project import profiles


class Keywords(TypedDict, total=False):
    """Each is the option of that name on the command line."""

    profile: str | os.PathLike[str] | None
    detector: str | None
    model: str | os.PathLike[str] | None
    device: str | None
    precision: str
    threads: int | None
    no_cache: bool
    code: bool
    config: str | os.PathLike[str] | None
    threshold: float | None
    staged: bool
    since: str | None
    commit_msg: bool
    exclude: Iterable[str]
    disable: Iterable[str]
    enable: Iterable[str]
    show_accepted: bool
    report_unused_comments: bool
    warn_threshold: float | None
    strict: bool
    hook: bool


def listed(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def selectors(values: Iterable[str]) -> set[str]:
    return {one_of(name, SELECTORS) for name in listed(values)}


def request_from(given: Keywords) -> Request:
    device, threads = (given.get("device") or os.environ.get("GPTAD_DEVICE") or "auto").lower(), given.get("threads")
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", device):
        raise LintError(f'the device "{device}" is not auto, cpu, cuda, cuda:N or mps')
    if threads is not None and threads < 1:
        raise LintError("the number of threads must be 1 or more")
    return Request(device, one_of(given.get("precision", "auto"), PRECISIONS), threads)


class Options(NamedTuple):
    profile: Path | None = None
    detector: str | None = None
    model: str | None = None
    request: Request = Request()
    no_cache: bool = False
    code: bool = False
    config: Path | None = None
    threshold: float | None = None
    staged: bool = False
    since: str | None = None
    commit_msg: bool = False
    exclude: tuple[str, ...] = ()
    disable: frozenset[str] = frozenset()
    enable: frozenset[str] = frozenset()
    show_accepted: bool = False
    report_unused_comments: bool = False
    warn_threshold: float | None = None
    strict: bool = False
    hook: bool = False

    @classmethod
    def of(cls, given: Keywords) -> "Options":
        if unknown := given.keys() - Keywords.__optional_keys__:
            raise TypeError(f"Session() got an unexpected keyword argument {min(unknown)!r}")
        profile, detector, model = given.get("profile"), given.get("detector"), given.get("model")
        config, threshold = given.get("config"), given.get("threshold")
        if any(each is not None and not 0 <= each <= 1 for each in (threshold, given.get("warn_threshold"))):
            raise LintError("the threshold must be a number from 0 to 1")
        disable, enable = selectors(given.get("disable", ())), selectors(given.get("enable", ()))
        return cls(
            profile=profiles.find(os.fspath(profile), Path.cwd()) if profile else None,
            detector=detector and one_of(detector, DETECTORS),
            model=os.fspath(model) if model else None,
            request=request_from(given),
            no_cache=given.get("no_cache", False),
            code=given.get("code", False),
            config=absolute(config) if config else None,
            threshold=threshold,
            staged=given.get("staged", False),
            since=given.get("since"),
            commit_msg=given.get("commit_msg", False),
            exclude=tuple(pattern.replace(os.sep, "/") for pattern in listed(given.get("exclude", ()))),
            disable=with_parts(disable),
            enable=with_parts(enable - disable) - disable,  # a part of a rule wins over the whole
            show_accepted=given.get("show_accepted", False),
            report_unused_comments=given.get("report_unused_comments", False),
            warn_threshold=given.get("warn_threshold"),
            strict=given.get("strict", False),
            hook=given.get("hook", False),
        )
