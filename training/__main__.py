"""Train the repair detector: python -m training DATA_FOLDER WORK_FOLDER

The result is WORK_FOLDER/data. To ship it: python -m training.adopt WORK_FOLDER
A stage whose result is already in WORK_FOLDER is skipped, so a run that was stopped can go on.
"""

import argparse
import os
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train.clean, train.pairs and train.live, as .jsonl.gz")
    parser.add_argument("work", type=Path, help="for about 6 GB of intermediate results")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's word lists")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth sentence, for a quick trial")
    parser.add_argument("--jobs", type=int, default=2, help="processes")
    args = parser.parse_args()
    # Processes of one thread each are faster here than threads, and give the same result on any number of cores.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    from training.stages import Build

    Build(args.data, args.work, args.scowl, args.every, args.jobs).run()


main()
