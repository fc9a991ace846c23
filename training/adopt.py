"""Replace the shipped data with what training made: python -m training.adopt WORK_FOLDER"""

import argparse
import shutil
from pathlib import Path

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import DATA
from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.detectors.repair.pipeline import RepairPipeline
from gptad_lint.model import backends, files
from gptad_lint.model.protocol import Request

NOT_TRAINED = ("sample.jsonl", "scowl-notice.txt")


def adopt(made: Path, shipped: Path = DATA) -> None:
    """The files belong together, so it is all of them or none."""
    names = sorted({file.name for file in (*shipped.iterdir(), *made.iterdir())}.difference(NOT_TRAINED))
    if missing := [name for name in names if not (made / name).is_file()]:
        raise LintError(f"training has not finished: {made} lacks {', '.join(missing)}")
    model, _ = backends.load(files.locate(DEFAULT_MODEL), Request("cpu"))
    RepairPipeline(model, made)  # type: ignore[arg-type]  # refuses weights that were trained by other code
    for name in names:
        shutil.copyfile(made / name, shipped / name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    try:
        adopt(parser.parse_args().work / "data")
    except LintError as error:
        parser.error(str(error))
