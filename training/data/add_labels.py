"""Store labelled sentences without their text: python -m training.data.add_labels SET FILE"""

import argparse
import json
from pathlib import Path

from training.data import labelling

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m training.data.add_labels", description=__doc__)
    parser.add_argument("set", choices=labelling.SETS)
    parser.add_argument("file", type=Path, help="JSON lines, with the fields that the set has in DATA")
    parser.add_argument("--labels", type=Path, default=labelling.FOLDER, metavar="FOLDER")
    args = parser.parse_args()
    lines = args.file.read_text("utf-8-sig").split("\n")
    labelling.add(args.labels, args.set, [json.loads(line) for line in lines if line.strip()])
