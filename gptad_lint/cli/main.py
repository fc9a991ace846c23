"""The entry point, and the one place where a failure becomes a line of text and an exit code."""

import contextlib
import importlib
import io
import os
import sys
from argparse import Namespace
from typing import Any, NoReturn

from gptad_lint.cli import arguments
from gptad_lint.core.errors import LintError, unexpected

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports death by SIGINT and by SIGPIPE


def fail(message: str, code: int = 2) -> int:
    from gptad_lint.report.terminal import printable

    with contextlib.suppress(OSError):
        print(printable(f"gptad-lint: {message}"), file=sys.stderr, flush=True)
    return code


def dispatch(args: Namespace) -> int:
    from gptad_lint.cli import process

    process.prepare()
    from gptad_lint.cli.progress import Display
    from gptad_lint.lint.options import Keywords
    from gptad_lint.lint.session import Session

    options: dict[str, Any] = {name: getattr(args, name) for name in Keywords.__optional_keys__}
    options["detector"] = None if args.detector == "all" else args.detector
    job = "evaluate" if args.eval or args.tune else "show_prose" if args.show_prose else "check"
    if args.lsp:
        from gptad_lint.server.serve import serve

        return serve(lambda listener: Session(progress=listener, **options), *process.take_streams())
    with contextlib.closing(Display()) as display, contextlib.closing(process.workers(args.threads)) as workers:
        session = Session(progress=display, **options)
        session.workers = workers
        return importlib.import_module(f"gptad_lint.cli.{job}").run(session, args)


def run(argv: list[str]) -> int:
    try:
        if sys.stdout is None:
            raise LintError("standard output is closed, so there is nowhere to report")
        code = dispatch(arguments.parse(argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        return PIPE_CLOSED
    except LintError as error:
        return fail(f"error: {error}")
    except OSError as error:
        return fail(f"error: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
    except Exception as error:
        return fail(f"error: {unexpected(error)}")
    return code


def main() -> NoReturn:
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe would get the legacy code page
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
    code = run(sys.argv[1:])
    with contextlib.suppress(OSError, AttributeError):
        sys.stdout.flush()
    # Tearing down torch takes a fifth of a commit's time, and a download's threads would outlive Ctrl-C.
    os._exit(code)
