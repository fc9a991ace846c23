"""ROC and precision-recall curves."""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import write_atomically
from gptad_lint.detectors import DETECTORS
from gptad_lint.evaluation.results import Result


def check(file: Path) -> None:
    if file.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise LintError(f"--plot: {file} needs a picture's suffix, such as .png, .svg or .pdf")


def draw(results: Sequence[Result], file: Path) -> None:
    panels = defaultdict(list)
    for result in results:
        if result.level.labels.any() and not result.level.labels.all():
            panels[f"{result.corpus}, {result.level.name}s"].append(result)
    if not panels:
        raise LintError("--plot: curves need a corpus with both correct and wrong sentences")
    figure = Figure(figsize=(11, 4.5 * len(panels)), layout="constrained")
    for (title, rows), (roc, precision) in zip(
        panels.items(), figure.subplots(len(panels), 2, squeeze=False), strict=True
    ):
        for result in rows:
            hits, alarms = result.ranking.curve()
            style = "-" if result.detector in DETECTORS else ":"
            roc.plot(alarms / alarms[-1], hits / hits[-1], style, label=result.detector)
            precisions = hits[1:] / (hits + alarms)[1:]
            precision.step(hits / hits[-1], [precisions[0], *precisions], style)
        for axes, across, up in ((roc, "False-alarm rate", "Recall"), (precision, "Recall", "Precision")):
            axes.set(xlabel=across, ylabel=up, xlim=(0, 1), ylim=(0, 1.02))
            axes.set_title(title, parse_math=False)
        roc.legend(loc="lower right")
    picture = io.BytesIO()
    figure.savefig(picture, format=file.suffix[1:].lower())
    write_atomically(file, picture.getvalue())
