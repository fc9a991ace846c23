"""The edits that the detector proposes for the judged sentences, each marked right or wrong, with GPT-2's gains."""

from dataclasses import dataclass, field
from random import Random

import numpy as np

from gptad_lint.core.candidates import Scope
from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.detectors.repair import decider, gains
from gptad_lint.detectors.repair.edits import Edit, Proposer
from gptad_lint.detectors.repair.evidence import evidence
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.reading import Reading
from gptad_lint.detectors.repair.tags import no_opinion
from gptad_lint.model import files, weights
from gptad_lint.model.backends.onnx.network import OnnxNetwork
from gptad_lint.model.gpt2 import Gpt2Model
from gptad_lint.model.tokens import load_tokenizer
from training import committee, counts
from training.examples import GROUPS, Example, phrase, simple_errors
from training.work import Work

CHUNK = 500  # sentences whose states are held at a time
SHARES = {"good": 0.4, "bad": 0.7, "hard": 0.7}  # more of these would cost time, and teach the decider little
FRAGMENT_SHARES = {"good": 0.5, "bad": 0.4}
REACHES = (0, 0, 1, 1, 2, 3, 6)  # how many units a fragment has on each side of the doubted ones
RIGHT, SAME_PLACE, BESIDE, WRONG = range(4)  # how an edit stands to the sentence's errors


@dataclass
class Case:
    example: Example
    edits: list[Edit]
    evidence: np.ndarray
    marks: np.ndarray
    rare_words: list[str]
    kin: list[str]
    gains: np.ndarray = field(default_factory=lambda: np.zeros(0))

    def only(self, kept: np.ndarray) -> "Case":
        words, kin = ([each[index] for index in kept] for each in (self.rare_words, self.kin))
        edits = [self.edits[index] for index in kept]
        return Case(self.example, edits, self.evidence[kept], self.marks[kept], words, kin)


def is_tried(example: Example) -> bool:
    return Random(example.text).random() < SHARES.get(example.source, 1)


def marks(example: Example, edits: list[Edit], lexicon: Lexicon) -> np.ndarray:
    if not example.errors:
        return np.full(len(edits), WRONG)
    words = phrase(example.text)
    errors = {each for error in example.errors for each in (error, *simple_errors(error, lexicon))}
    spans = [(first, first + len(old)) for first, old, _ in errors]
    mended = {words[:first] + new + words[first + len(old) :] for first, old, new in errors}

    def mark(edit: Edit) -> int:
        if words[: edit.first] + tuple(map(str.lower, edit.new)) + words[edit.last :] in mended:
            return RIGHT
        if (edit.first, edit.last) in spans:
            return SAME_PLACE
        return BESIDE if any(edit.first <= last and edit.last >= first for first, last in spans) else WRONG

    return np.array([mark(edit) for edit in edits])


def propose(example: Example, chances: np.ndarray | None, lexicon: Lexicon) -> Case | None:
    """With no chances, it is a fragment."""
    reading = Reading.of(example.text)
    scope: Scope = "fragment" if chances is None else "terse" if example.is_terse else "full"
    proposer, chances = Proposer(reading, lexicon), no_opinion(len(reading.units)) if chances is None else chances
    if not (edits := proposer.edits(scope, list(proposer.by_rule()), chances)):
        return None
    rows = evidence(reading, scope, edits, chances, lexicon).astype(np.float16)
    words = [decider.project_word(edit, reading, lexicon) for edit in edits]
    kin = [decider.kin_of(word, lexicon) for word in words]
    return Case(example, edits, rows, marks(example, edits, lexicon), words, kin)


def fragments(example: Example, lexicon: Lexicon) -> list[Example]:
    """A few words around one that a rule doubts, as a heading might have them. The data has no headings of its own."""
    reading, random = Reading.of(example.text), Random(example.text[::-1])
    is_used = random.random() < FRAGMENT_SHARES.get(example.source, 1)
    if not is_used or not (edits := list(Proposer(reading, lexicon).by_rule())):
        return []
    edit = random.choice(edits)
    first = max(0, (2 * edit.first - edit.last if edit.repeat else edit.first) - random.choice(REACHES) - edit.listed)
    last = min(len(reading.units), edit.last + random.choice(REACHES) + 2 * edit.listed)
    text = example.text[reading.units[first].start : reading.units[last - 1].end]
    inside = (each for each in example.errors if first <= each.first and each.first + len(each.old) <= last)
    errors = tuple(each._replace(first=each.first - first) for each in inside)
    opening = text[0].upper() if random.random() < 0.7 else text[0]
    return [example._replace(text=opening + text[1:], errors=errors)]


def fit_gate(cases: list[Case]) -> decider.Committee:
    rows = np.concatenate([case.evidence for case in cases]).astype(np.float32)
    labels = np.concatenate([case.marks for case in cases]) == RIGHT
    sources = np.concatenate([[case.example.source] * len(case.edits) for case in cases])
    return committee.fit(committee.Lesson(rows, labels, np.ones(len(rows)), sources), 1, 96, 12_000)


def run(work: Work) -> None:
    lexicons = counts.Lexicons([work[f"counts-{group}"] for group in range(GROUPS)], work.scowl)

    def cases_of(group: int) -> list[Case]:
        judged, lexicon = work[f"group-{group}"].judged, lexicons.without(group)
        own = work[f"opinions-{group}"]
        cases = (propose(each, its.dense(), lexicon) for each, its in zip(judged, own, strict=True) if is_tried(each))
        short = (propose(part, None, lexicon) for each in judged for part in fragments(each, lexicon))
        return [case for case in (*cases, *short) if case]

    proposed = work.make("proposed", GROUPS, cases_of)
    (gate,) = work.make("gate", 1, lambda _: fit_gate([case for cases in proposed for case in cases]))
    committee.write(work.out / "gate.safetensors", gate, decider.GATE_TRAINED_WITH)
    folder = files.locate(DEFAULT_MODEL)
    tokenizer, shortlist = (
        load_tokenizer(folder),
        weights.read(work.out / "shortlist.safetensors", weights.TrainedWith()),
    )

    def with_gains(group: int) -> list[Case]:
        model = Gpt2Model(OnnxNetwork(folder, work.out), tokenizer, lambda job, items, size: job(list(items)))
        passed = (case.only(decider.through_gate(gate, case.evidence)) for case in proposed[group])
        cases, scorer = [case for case in passed if case.edits], model.scorer(shortlist["tokens"])
        trials = [gains.plan(Reading.of(case.example.text), case.edits, tokenizer) for case in cases]
        order = sorted(range(len(cases)), key=lambda index: len(trials[index].questions.tree.tokens))
        for part in (order[first : first + CHUNK] for first in range(0, len(order), CHUNK)):
            for index, answers in zip(part, scorer([trials[index].questions for index in part]), strict=True):
                cases[index].gains = trials[index].gains(answers)
        return cases

    work.make("tried", GROUPS, with_gains)
