"""Train the repair detector: python -m training DATA WORK

The result is WORK/model. To ship it: python -m training.adopt WORK
A run goes on from where the last one with the same config and inputs stopped.
"""

import argparse
import os
from pathlib import Path

# Processes of one thread each are faster than threads here. The libraries read these when they are imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")

from gptad_lint.cli.arguments import positive
from gptad_lint.core.errors import LintError
from training import config, stages
from training.run import Run, find_device


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="what python -m training.data built")
    add("work", type=Path, metavar="WORK", help="for about 2 GB of intermediate results")
    add("--config", type=Path, default=config.DEFAULT_FILE, help="the keys that differ from training/config.toml")
    add("--device", default="cpu", help="cpu, cuda or cuda:N")
    add("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's word lists")
    add("--start-from", type=Path, metavar="MODEL", help="go on training the networks of that folder")
    add("--keep", nargs="+", default=[], choices=stages.KEEPABLE, help="take these from that model, or the shipped one")
    add("--every", type=positive, metavar="N", help="a quick trial, on every Nth sentence")
    add("--jobs", type=positive, default=os.cpu_count(), metavar="N", help="processes")
    add("--until", choices=stages.STAGES, help="stop after this stage")
    add("--redo", choices=stages.STAGES, help="run this stage again, and all that use it, after a change to its code")
    args = parser.parse_args()
    try:
        chosen = config.load(args.config, args.every)
        run = Run(chosen, args.data, args.scowl, find_device(args.device), args.jobs, args.start_from, tuple(args.keep))
        stages.train(run, args.work, args.until, args.redo)
    except (LintError, OSError) as error:
        parser.exit(2, f"error: {error}\n")


main()
