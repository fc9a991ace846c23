"""Record the findings that there are now."""

from collections.abc import Sequence
from pathlib import Path

from gptad_lint.core.findings import Outcome
from gptad_lint.lint.run import Run
from gptad_lint.lint.sources import Source


def accept_existing(run: Run, sources: Sequence[Source], folders: Sequence[Path], outcome: Outcome) -> None:
    """Replace the entries of these files, and drop those of files gone from these folders."""
    stores = {run.accepted_for(folder): None for folder in folders}
    checked = run.check(sources, outcome)
    for store in stores:
        for folder in folders:
            store.forget_missing(folder)
    for source, _, findings in checked:
        stores[store := run.accepted_for(source.path.parent)] = None
        store.forget(source.path)
        store.add(source.path, findings)
    for store in stores:
        store.save()
    outcome.accepted, outcome.findings = len(outcome.findings), []
    outcome.recorded_in = [store.file for store in stores]
