"""How often a project uses some words, in its code as well as its docs. Copies of a file count once."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gptad_lint.core.candidates import USES
from gptad_lint.project import bare_names, names, words
from gptad_lint.project.content_index import Project, content_of, look_up
from gptad_lint.project.tree import Tree
from gptad_lint.project.word_index import Use, WordIndex

MOST_USES = 1000  # files that are weighed for one word


class Wanted(NamedTuple):
    words: set[str]
    names: set[str]  # in lower case


class Found(NamedTuple):
    uses: dict[str, list[Use]]
    spellings: dict[str, Counter[str]]


class Copies(NamedTuple):
    """Files that count as one."""

    first: Use
    contents: set[str]


def ask(wanted: Wanted, index: WordIndex) -> Found:
    found, project = Found({}, defaultdict(Counter)), index.project
    for word in wanted.words:
        found.uses[word] = list(islice((use for use in index.uses(word) if use.content in project.files), MOST_USES))
    for name in wanted.names:
        found.spellings[name] = index.spellings(name)
    return found


def read_all(project: Project, wanted: Wanted) -> Found:
    found, asked = Found(defaultdict(list), defaultdict(Counter)), {word.encode() for word in wanted.words}
    lasts = {word.split()[-1] for word in asked}
    for content, name in project.files.items():
        is_page = project.is_page(path := project.root / name)
        data = (content_of(path) or b"") if asked or is_page else b""
        if not lasts.isdisjoint(its_words := words.split(data)):
            counts, sketch = words.count(its_words), words.sketch(its_words)
            counts.update(bare_names.count(data) if is_page else ())
            for word in asked & counts.keys():
                found.uses[word.decode()].append(Use(content, min(counts[word], USES[-1]), sketch))
        for spelling, times in names.count(data).items() if is_page else ():
            if spelling.lower().decode() in wanted.names:
                found.spellings[spelling.lower().decode()][spelling.decode()] += times
    return found


def grouped(uses: Iterable[Use]) -> list[Copies]:
    groups: list[Copies] = []
    for use in uses:
        if group := next((group for group in groups if words.are_copies(group.first.sketch, use.sketch)), None):
            group.contents.add(use.content)
        elif len(groups) < 2 * USES[-1]:
            groups.append(Copies(use, {use.content}))
        else:  # more would change no score
            break
    return groups


class Vocabulary:
    def __init__(self, tree: Tree, wanted: Wanted, cache_folder: Path | None) -> None:
        project = tree.project if any(wanted) else Project(tree.root, {}, tree.is_page)
        indexed = cache_folder and any(wanted) and look_up(WordIndex, cache_folder, project, partial(ask, wanted))
        found = indexed or read_all(project, wanted)
        self.tree, self.spellings = tree, found.spellings
        self.groups = {
            word: grouped(sorted(uses, key=lambda use: (-use.times, project.files[use.content])))
            for word, uses in found.uses.items()
        }

    def usual_spelling(self, name: str) -> str | None:
        return names.usual_spelling(name, self.spellings.get(names.key_for(name), {}))

    def is_name(self, phrase: str) -> bool | None:
        return names.is_name(phrase, lambda key: self.spellings.get(key, {}))

    def counter_for(self, path: Path, sketch: Collection[int]) -> Callable[[str], int]:
        """Gives how often a word is used outside this page and its copies."""
        if not any(self.groups.values()):
            return lambda word: 0
        own = self.tree.content_at(path)

        def uses(word: str) -> int:
            others = (group.first for group in self.groups.get(word, ()) if own not in group.contents)
            return sum(use.times for use in others if not words.are_copies(use.sketch, sketch))

        return uses
