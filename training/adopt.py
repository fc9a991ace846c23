"""Replace the shipped model with what training made: python -m training.adopt WORK"""

import argparse
import shutil
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL
from gptad_lint.detectors.repair.deep_pass import DeepPass
from gptad_lint.model import backends, files, weights
from gptad_lint.model.protocol import Request


def adopt(made: Path, shipped: Path = MODEL_DATA) -> None:
    """The files belong together, so it is all of them or none."""
    names = sorted({file.name for file in (*shipped.glob("*"), *made.glob("*"))})
    if missing := [name for name in names if not (made / name).is_file()]:
        raise LintError(f"training has not finished: {made} lacks {', '.join(missing)}")
    model, hardware = backends.load(files.locate(DEFAULT_MODEL), Request("cpu"))
    encoder = backends.load_encoder(files.locate(DEFAULT_ENCODER), hardware, threads=None)
    # These raise for files that do not fit this code or each other.
    _ = DeepPass(model, encoder, made).forecaster  # type: ignore[arg-type]  # the pinned model is a `Gpt2`
    if (every := weights.describe(made / "tagger.safetensors").training["data"]["every"]) != 1:
        raise LintError(f"{made} is a trial on one sentence in {every}; train without --every")
    for name in names:
        shutil.copyfile(made / name, shipped / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training.adopt", description=__doc__)
    parser.add_argument("work", type=Path, metavar="WORK")
    try:
        adopt(parser.parse_args().work / "model")
    except LintError as error:
        parser.exit(2, f"error: {error}\n")
