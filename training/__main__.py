"""Train the repair detector: python -m training DATA_FOLDER WORK_FOLDER

The result is WORK_FOLDER/data. To ship it: python -m training.adopt WORK_FOLDER
A stage that has finished in WORK_FOLDER is skipped, so a run that was stopped can go on.
"""

import argparse
import importlib
import os
import time
from pathlib import Path

from training.work import Work

# Each is a module with `run`.
STAGES = ("tables", "prose", "corpus", "pretraining", "tuning", "shrink", "trials", "decision")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train.clean, .pairs, .live, .hard and .comments, as .jsonl.gz")
    parser.add_argument("work", type=Path, help="for about 2 GB of intermediate results")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's word lists")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth sentence, for a quick trial")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--stages", nargs="+", choices=STAGES, help="run these alone, finished or not")
    args = parser.parse_args()
    # Processes of one thread each are faster here than threads, and give the same result on any number of cores.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    import torch

    torch.set_grad_enabled(False)
    work = Work(args.data, args.work, args.scowl, args.every, args.jobs)
    for stage in args.stages or [stage for stage in STAGES if not work.has(f"{stage}.done")]:
        started = time.monotonic()
        importlib.import_module(f"training.{stage}").run(work)
        work.keep(f"{stage}.done", None)
        print(f"{stage} took {time.monotonic() - started:.0f} s", flush=True)


main()
