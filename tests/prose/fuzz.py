"""Random documents, and what must hold of any of them.

The tests run a few seeds. For a long search: python -m tests.prose.fuzz MINUTES [FIRST_SEED]
"""

import itertools
import random
import re
import sys
import time
from pathlib import Path
from unicodedata import normalize

from gptad_lint.core.errors import UncheckableError
from gptad_lint.core.text import STRAIGHT, words
from gptad_lint.prose.document import extract
from gptad_lint.prose.formats import FORMATS, for_file

FILES = sorted(Path(__file__).parent.glob("*cases/*_*.*"))
CASES = [file.read_bytes().decode("utf-8-sig") for file in FILES if file.parent.name == "cases"]
# Source code and notebooks that are too random do not parse, so each starts from a file of its own format.
OWN = {
    name: [
        file.read_bytes().decode("utf-8-sig")
        for file in FILES
        if file.parent.name != "cases" and for_file(file) == form
    ]
    for name, form in FORMATS.items()
}
MARKUP = r"""
    * ** _ __ ` `` ``` ~~~ ~~ [ ] ( ) ![ ]( ][ ]: < > </ /> { } {{ }} {% %} {# #} {{< >}} {/* */} $ $$ \ | # : :: :::
    .. ... ! ? " ' &amp; &#x1F993; &nbsp; &#0; <!-- --> <div> </div> <pre> </pre> <code> <br> <td> <Tabs> </Tabs>
    --- === +++ [^1] [^1]: :ref:` `_ `__ |sub| [#]_ :class: :param :type: {note} {eval-rst} {csv-table}
    https://a.b/c a@b.cd e.g. etc. import export
    // /// /* /** */ @param @returns {@link \code \n \" \u00e9 \N{ >>> Args: :param ---- ==== |=== [source]
    <<a, >> link:a[ footnote:[ <script> <p> <![ &# title: description: ^[ @key |[ ]| name:: +a+ {{-
    \begin{itemize} \end{itemize} \item \emph{ \verb| \[ \] \( \footnote{ \"o \\ & ~ #let #f( #emph[ #if else
    #+begin_src #+end_src :END: [[a][ ]] [fn:: =a= --[[ <summary> </code> ${ \( @doc"""
PIECES = [
    *MARKUP.split(),
    "\n", "\n", "\n", "\n\n", "\n\n", "\r\n", "\r", " ", " ", "  ", "    ", "\t", "\n    ", "\n   ",
    "\n- ", "\n1. ", "\n> ", "\n| ", "!!! note", '=== "Tab"', ":   ", "% ", "-- ",
    ".. note:: ", ".. csv-table::", ".. versionadded:: 1 ", ".. |x| replace:: ", ".. _x: ",
    "+---+---+\n", "+===+===+\n", "=====  =====\n", "| --- | --- |\n", "\n=====\n", "\n-----\n",
    "gptad-lint: off", "gptad-lint: ignore-next", "斑马", "🦓", "é", "e\u0301", "isn’t",
    "\u00a0", "\u2028", "\x0c", "\x1f", "\x85", "\u200b", "\ufffc", "\uffff", "\ufeff",
    *("word", "Another word", "The zebra runs.") * 6,
]  # fmt: skip


def document(seed, syntax="markdown"):
    rng = random.Random(seed)
    text = rng.choice(OWN[syntax] or CASES) if OWN[syntax] or rng.random() < 0.6 else ""
    for _ in range(rng.choice([1, 1, 3, 10] if OWN[syntax] else [1, 3, 10, 40, 80])):
        at, move = rng.randint(0, len(text)), rng.random()
        if move < 0.3:
            at = text.rfind("\n", 0, at) + 1
        if move < 0.85:
            text = text[:at] + rng.choice(PIECES) + text[at:]
        elif move < 0.93:
            text = text[:at] + text[at + rng.randint(1, 12) :]
        else:
            other, margin = rng.choice(CASES), rng.choice(["", "> ", "   ", "    ", "\t"])
            text = text[:at] + other[rng.randrange(len(other)) :][:300].replace("\n", "\n" + margin) + text[at:]
    return text


def misplaced(found):
    """Letters that are not at their offsets, or that were extracted twice. An entity or an escape stands for one."""
    faults, seen = [], set()
    for sentence in found.sentences:
        text, starts, ends = sentence.text.text, sentence.text.starts, sentence.text.ends
        if list(starts) != sorted(starts):
            faults.append(f"out of order: {text!r}")
        for word in words(text):
            for index in range(word.start, word.end):
                written = found.source[starts[index] : ends[index]]
                letter = normalize("NFC", written).translate(STRAIGHT).replace("`", "'")
                if letter != text[index] and not (len(written) > 1 and written[0] in "&\\'"):
                    faults.append(f"{word.text!r} has {written!r} at {found.position(starts[index])}")
                if starts[index] in seen and written[:1] != "&":
                    faults.append(f"{word.text!r} is extracted twice")
                seen.add(starts[index])
    return faults


def check(text, syntax):
    try:
        return misplaced(extract(text, FORMATS[syntax]))
    except UncheckableError as error:
        return [] if re.search("comment|valid|parsed|closed|format 4|has the type", str(error)) else [str(error)]


def fails(text, syntax):
    try:
        return check(text, syntax)
    except Exception as error:
        return [repr(error)]


def shrink(text, syntax):
    for size in (64, 16, 4, 1):
        at = 0
        while at < len(text):
            shorter = text[:at] + text[at + size :]
            text, at = (shorter, at) if fails(shorter, syntax) else (text, at + size)
    return text


if __name__ == "__main__":
    deadline = time.monotonic() + 60 * float(sys.argv[1])
    for seed in itertools.count(int(sys.argv[2]) if len(sys.argv) > 2 else 0):
        if time.monotonic() > deadline:
            print(f"stopped at seed {seed}")
            break
        for syntax in FORMATS:
            if fails(text := document(seed, syntax), syntax):
                print(seed, syntax, repr(small := shrink(text, syntax)), fails(small, syntax)[:1], flush=True)
