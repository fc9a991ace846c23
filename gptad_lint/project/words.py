"""Count the words of a file of any kind, and tell when two files are copies of one another."""

import codecs
import heapq
import string
import zlib
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise

from gptad_lint.core.files import decode

LETTERS = bytes(ord(chr(code).lower()) if chr(code) in string.ascii_letters else 32 for code in range(256))
SKETCH_SIZE = 32
COPY = 0.7  # the least share of their distinct words that two copies have in common
Sketch = frozenset[int]  # the smallest hashes of a file's distinct words


def as_ascii(data: bytes) -> bytes:
    """Only ASCII is ever looked up, so only UTF-16 needs decoding."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data).text.encode("ascii", "replace")
    return b"" if b"\0" in data[:8000] else data  # binary, by git's own test


def split(data: bytes) -> list[bytes]:
    """Its runs of letters, in lower case."""
    return data.translate(LETTERS).split()


def count(words: list[bytes]) -> Counter[bytes]:
    """All that a candidate can ask about: each word, and each plural with the word after it."""
    counts = Counter(words)
    counts.update([b"%b %b" % pair for pair in pairwise(words) if pair[0][-1:] == b"s"])
    return counts


def sketch(words: Iterable[bytes]) -> Sketch:
    return frozenset(heapq.nsmallest(SKETCH_SIZE, map(zlib.crc32, set(words))))


def are_copies(one: Collection[int], other: Collection[int]) -> bool:
    sample = sorted({*one, *other})[:SKETCH_SIZE]
    return len(set(sample).intersection(one, other)) >= COPY * len(sample)
