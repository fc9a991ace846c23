from collections import Counter
from random import Random

import numpy as np
import pytest

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair import candidates, kinds
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.kinds import TagSet
from gptad_lint.detectors.repair.kinds.base import EditKind
from gptad_lint.detectors.repair.kinds.synthesis import SyntheticError
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.messages import Explanation, Wording
from gptad_lint.detectors.repair.tagger import TagProbabilities
from tests.conftest import ROOT
from training import mechanics, splits
from training.errors.corrupter import Corrupter
from training.examples import Example, words_of
from training.reranker import cases

SENTENCES = splits.written_sentences(every=6)


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load(MODEL_DATA)


def perfectly_tagged(example, lexicon, tags):
    (error,), context = example.errors, cases.context_of(example, lexicon, tags)
    table = np.zeros((len(context.sentence.units), 2, len(tags.names)))
    table[min(error.first, len(table) - 1), :, tags.index[tags.tag_for(error.old, error.new, lexicon)]] = 1
    return cases.case_of(example, context, TagProbabilities.from_table(table, tags))


def test_mending_the_synthetic_errors_gives_the_sentence_back(lexicon):
    corrupter = Corrupter(lexicon, TagSet.for_training(), 0)
    for each in SENTENCES:
        spaced, errors = corrupter.corrupt(corrupter.prepare(each.text), 4)
        words = [unit.strip().lower() for unit in spaced]
        for error, _ in reversed(errors):
            assert tuple(words[error.first : error.last]) == error.old != error.new
            words[error.first : error.last] = error.new
        assert tuple(words) == words_of(each.text)


def test_the_tag_of_a_synthetic_error_nearly_always_leads_to_its_repair(lexicon):
    tags = TagSet.for_training()
    examples = list(splits.with_one_error(Corrupter(lexicon, tags, 0), SENTENCES))
    found = [perfectly_tagged(each, lexicon, tags) for each in examples]
    assert np.mean([bool(case) and cases.Mark.RIGHT in case.marks for case in found]) > 0.88
    made = {tags.kind(tags.tag_for(each.errors[0].old, each.errors[0].new, lexicon)) for each in examples}
    assert made == {kind for kind in kinds.KINDS if kind.family == "words"}


def test_the_tag_of_a_slip_leads_back_to_a_correct_sentence_and_is_the_one_that_a_label_gets(lexicon):
    tags, seen = TagSet.for_training(), Counter()
    corrupter = Corrupter(lexicon, tags, 0)
    texts = splits.with_semicolons([each.text for each in SENTENCES], 1, Random(0))
    for text in [*texts, "If the built-in step-by-step guide (see GitHub), which is new, fails, set up another."]:
        sentence = corrupter.prepare(text)
        for (first, last, written, _), tag in sentence.slips:
            wrong = "".join([*sentence.spaced[:first], *written, *sentence.spaced[last:]])
            context = cases.context_of(Example("", wrong), lexicon, tags)
            mended = [candidates.edited_text(context, edit) for edit in candidates.for_tag(context, first, tag)]
            is_mended = text in mended or (tag == "splice" and bool(mended))  # a splice may have lost its conjunction
            seen[tag, is_mended] += 1
            if text in mended:
                assert mechanics.mend_for(wrong, text)[::2] == (first, tag), wrong
    for kind in (kind for kind in kinds.KINDS if kind.family == "mechanics"):
        assert seen[kind.tag, True] > 2 * seen[kind.tag, False], (kind.tag, seen)


def test_the_manuals_example_of_a_new_kind_is_all_that_one_needs(lexicon):
    (code,) = [part for part in (ROOT / "docs/development.md").read_text("utf-8").split("```") if "(EditKind)" in part]
    names = {each.__name__: each for each in (Edit, EditKind, Explanation, SyntheticError)}
    exec(code.removeprefix("python"), names)
    kinds.KINDS.insert(0, kind := names["Comparative"]())
    try:
        tags = TagSet.for_training()
        corrupter = Corrupter(lexicon, tags, 0)
        sentence = corrupter.prepare("The new parser is faster than before.")
        made = (corrupter.corrupt(sentence, 1) for _ in range(2000))
        corrupted = next(each for each in made if [tag for _, tag in each.errors] == [kind.tag])
        context = cases.context_of(Example("", corrupted.text), lexicon, tags)
        (edit,) = candidates.for_tag(context, corrupted.errors[0].error.first, kind.tag)
    finally:
        kinds.KINDS.remove(kind)
    assert corrupted.text == "The new parser is more fast than before."
    assert candidates.edited_text(context, edit) == "The new parser is faster than before."
    assert kind.explain(edit, Wording("more fast", "faster", []), lexicon).rule == "word-form"
