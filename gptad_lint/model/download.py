"""Fetch a model from Hugging Face."""

import io
import threading
from pathlib import Path
from typing import Any

from huggingface_hub import constants, hf_hub_download, snapshot_download
from huggingface_hub.errors import OfflineModeIsEnabled
from tqdm import tqdm

from gptad_lint.core.errors import LintError
from gptad_lint.core.profile import DEFAULT_ENCODER, ModelName
from gptad_lint.core.progress import Listener, Progress
from gptad_lint.model import integrity

ADVICE = {
    401: "Check the model's name and HF_TOKEN",
    403: "Check HF_TOKEN, HF_ENDPOINT and any proxy",
    404: "Check the model's name and revision, and HF_ENDPOINT",
    429: "That is a rate limit: wait, set HF_TOKEN, keep the model in CI's cache",
}
WORTH_A_BAR = 10_000_000  # bytes. The weights have more, and the other files less.
DATA_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]  # neither code nor pickles


def reporter(message: str, listener: Listener) -> Any:
    """The client reports only to progress bars. These draw nothing, and tell the listener.

    Through xet, one bar counts the bytes received and another those written. The one that is ahead is heard.
    """
    furthest = 0.0

    class Reporter(tqdm):
        monitor_interval = 0

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: Any, **__: Any) -> None:
            nonlocal furthest
            if self.unit == "B" and furthest <= self.n < (self.total or 0) and self.total >= WORTH_A_BAR:
                furthest = self.n
                listener(Progress("download", message, self.n, self.total))

    # Its usual lock is one between processes. From Python 3.14, and on a Mac, that is warned of as a leak at exit.
    Reporter.set_lock(threading.RLock())
    return Reporter


def explain(error: BaseException) -> str:
    """The client blames the connection for nearly everything, and keeps the real cause further down."""
    chain = [error]
    while (cause := chain[-1].__cause__) and len(chain) < 10:
        chain.append(cause)
    for each in chain:
        if isinstance(each, OfflineModeIsEnabled) or constants.HF_HUB_OFFLINE:
            return "HF_HUB_OFFLINE is set, and the model is not on this machine yet. Unset it for one run"
        if (status := getattr(getattr(each, "response", None), "status_code", 0)) >= 400:
            return f"{constants.ENDPOINT} answered HTTP {status}. {ADVICE.get(status, 'Try again later')}"
    reason = str(chain[-1]).strip().partition("\n")[0].rstrip(".") or type(chain[-1]).__name__
    return f"{reason}. Check the connection to {constants.ENDPOINT} and the disk"


def is_genuine(file: Path, model: ModelName) -> bool:
    if model in integrity.PINNED:
        return integrity.is_sound(file, model)
    with file.open("rb") as opened:
        return not opened.read(64).lstrip().lower().startswith((b"<!doctype", b"<html"))


def check(file: Path, model: ModelName) -> None:
    """A mirror or a proxy may send its error page as if it were the file. Kept, that would fail every later run."""
    if not is_genuine(file, model):
        file.resolve().unlink()
        file.unlink(missing_ok=True)
        raise LintError(f"{constants.ENDPOINT} sent something that is not {file.name}. Check HF_ENDPOINT and any proxy")


def fetch(model: ModelName, options: dict[str, Any]) -> Path:
    if pinned := integrity.PINNED.get(model):
        for name in pinned.files:
            check(file := Path(hf_hub_download(model.name, name, **options)), model)
        return file.parent
    # The weights come last, so that a snapshot that has them has the rest.
    for patterns in (DATA_FILES[:-1], DATA_FILES):
        folder = Path(snapshot_download(model.name, allow_patterns=patterns, ignore_patterns="*/*", **options))
        for file in sorted(filter(Path.is_file, folder.iterdir())):
            check(file, model)
    return folder


def download(model: ModelName, listener: Listener) -> Path:
    if not constants.HF_HUB_OFFLINE:
        size = f" ({integrity.PINNED[model].megabytes} MB)" if model in integrity.PINNED else ""
        notice = f"Downloading {model.name}{size} into {constants.HF_HUB_CACHE}. This happens once."
        listener(Progress("notice", notice))
    message = f"Downloading {model.name}"
    try:
        return fetch(model, {"revision": model.revision, "tqdm_class": reporter(message, listener)})
    except Exception as error:  # the client raises its HTTP library's errors as well as its own
        reason = str(error) if isinstance(error, LintError) else explain(error)
        copy = 'name a copy as "encoder" in a profile' if model == DEFAULT_ENCODER else "pass a copy with --model"
        raise LintError(f"cannot download the model {model.name}: {reason}, or {copy}") from error
    finally:
        listener(Progress("download", message, 1, 1))
