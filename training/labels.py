"""Our own labels, on the sentences of train.clean that an earlier screen doubted most.

They are model-labelled, by the rules of train.hard. Each line of labels.txt holds the digest of a sentence, and then
"?" if it is unsure, or each error as "start,end,replacement", all between tabs. A digest alone marks a fine sentence.
"""

from pathlib import Path

from gptad_lint.core.files import digest

FILE = Path(__file__).with_suffix(".txt")


def key(text: str) -> str:
    return digest(text.encode()).hex()[:12]


def apply(clean: list[dict]) -> list[dict]:
    """Those of the rows that have a label, in the form of train.hard's."""
    known = {name: marks for name, *marks in (line.split("\t") for line in FILE.read_text("utf-8").splitlines())}
    found = []
    for row in clean:
        marks = known.pop(key(row["text"]), None)
        if marks in ([], ["?"]):
            found.append(row | {"label": "unsure" if marks else "fine"})
        elif marks:
            parts = (mark.split(",", 2) for mark in marks)
            first, *more = ({"start": int(start), "end": int(end), "replacement": new} for start, end, new in parts)
            found.append(row | first | {"label": "error", "more": more})
    return found
