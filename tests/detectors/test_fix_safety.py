import pytest

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.edits import Edit
from gptad_lint.detectors.repair.fix_safety import fix_safety, strongest_rival
from gptad_lint.detectors.repair.kinds.presence import repeats
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.misspellings import Misspellings
from gptad_lint.detectors.repair.sentence import TokenizedSentence


@pytest.fixture(scope="module")
def tables():
    return Lexicon.load(MODEL_DATA), Misspellings.load(MODEL_DATA)


@pytest.mark.parametrize(
    ("text", "old", "new", "rival", "expected"),
    [
        ("You will recieve a message.", "recieve", "receive", 0, "known"),
        ("You will recieve a message.", "recieve", "relieve", 0, None),
        ("You will recieve a message.", "recieve", "receive", 0.2, None),
        ("Open the calednar of the site.", "calednar", "calendar", 0, "only"),
        ("Start the dockerd on the host.", "dockerd", "docker", 0, None),
        ("Upload it to flickr in the morning.", "flickr", "flicker", 0, None),
        ("It has a function named recieve for that.", "recieve", "receive", 0, None),
        ("Ask for Recieve at the desk.", "recieve", "receive", 0, None),
        ("recieve foo", "recieve", "receive", 0, None),
    ],
)
def test_a_misspelling_is_safe_to_fix_only_where_it_cannot_be_a_name(tables, text, old, new, rival, expected):
    sentence = TokenizedSentence.of(text)
    at = sentence.words.index(old)
    assert fix_safety(Edit(at, at + 1, (new,), "spell"), rival, sentence, *tables) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Open the the file now.", "known"),
        ("It is in the in the folder.", "known"),
        ("You have to to restart it.", "known"),
        ("Add the hosts that users connect to to the list.", None),
        ("We know that that file is gone.", None),
        ("Never write the the.", None),
        ("It says the the the and stops.", None),
    ],
)
def test_a_repeat_is_safe_to_fix_only_where_english_never_has_it(tables, text, expected):
    sentence = TokenizedSentence.of(text)
    assert {fix_safety(edit, 0, sentence, *tables) for edit in repeats(sentence)} == {expected}


def test_a_rival_is_an_edit_of_the_same_words():
    edits = [Edit(3, 4, (), "delete", is_repeat=True), Edit(2, 3, ("a",), "=a"), Edit(4, 5, ("x",), "spell")]
    assert strongest_rival(0, edits, [0.9, 0.3, 0.8]) == 0.3
