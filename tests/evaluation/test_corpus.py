import gzip

import pytest

from gptad_lint.core.errors import LintError
from gptad_lint.evaluation.corpus import load
from gptad_lint.evaluation.items import rejoin
from tests.conftest import needs_shared

EDIT = "A {}|||{}|||x|||REQUIRED|||-NONE-|||{}\n"
M2 = f"S He go .\n{EDIT.format('1 2', 'SVA', 0)}{EDIT.format('3 3', 'M', 1)}\n"
M2 += f"S It is .\n{EDIT.format('-1 -1', 'noop', 0)}"
FORMATS = {
    "m2": M2,
    "tokens": "He\tc\ngo\ti\n.\tc\n\n\nIt\tc\nis\tc\n.\tc\n",
    "lang8": "1\t7\turl\t0\tHe go .\tHe goes .\n0\t8\turl\t1\tIt is .\n",
    "cola": "a1\t0\t*\tHe go.\na1\t1\t\tIt is.\n",
    "labelled": '{"text": "He go.", "label": "error", "start": 3, "end": 5}\n'
    '{"text": "It is.", "label": "fine"}\n{"text": "Hm.", "label": "unsure"}',
    "csv": 'Id,Text,Label\n1,"He go.",Error\n\n,,\n2,It is.,fine\n',
    "semicolons": "My café\n\nlabel;sentence\n1;He go.\n0;It is.\n",
    "tsv": "text\tcorrect\nHe go.\tFALSE\nIt is.\tTRUE\n",
}
SAVES = {
    "plain": str.encode,
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "wide and gzipped": lambda text: gzip.compress(text.encode("utf-16")),
}


def wrong_words(item):
    return [item.text[slice(*item.words[index])] for index in item.wrong]


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_is_recognised_from_its_content(folder, name, save):
    bad, good = load(folder.write("corpus", SAVES[save](FORMATS[name]))).items
    assert [(item.text, item.bad) for item in (bad, good)] == [("He go.", True), ("It is.", False)]
    if name in ("m2", "tokens", "lang8", "labelled"):
        assert (wrong_words(bad), wrong_words(good)) == (["go"], [])
    else:
        assert bad.wrong is None


def test_a_word_missing_at_the_end_is_laid_to_the_last(folder):
    assert wrong_words(load(folder.write("a.m2", M2), annotator=1).items[0]) == ["."]


@pytest.mark.parametrize("edits", ["", ', "edits": [{"start": 15, "end": 15, "replacement": "the "}]'])
def test_pairs_keep_their_offsets_when_code_is_masked(folder, edits):
    line = f'{{"bad": "Put `a b c` in box.", "good": "Put `a b c` in the box.", "kind": "article"{edits}}}'
    bad, good = load(folder.write("pairs", line)).items
    assert (wrong_words(bad), bad.kinds, good.text) == (["box"], {"article"}, "Put \ufffc in the box.")


def test_rejoining():
    tokens = "I do n't say \" hi , you \" ( often ) ; it 's $ 5 .".split()
    text, spans = rejoin(tokens)
    assert text == "I don't say \"hi, you\" (often); it's $5."
    assert [text[start:end] for start, end in spans] == tokens


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("m2", "A one two"), ("m2", EDIT.format("8 9", "X", 0)), ("tokens", "word\tx"), ("lang8", "no tabs"),
        ("cola", "a1\t2\t\tHm."), ("labelled", "{"), ("labelled", '{"text": "Hm."}'), ("csv", "3,Hm.,maybe"),
        ("labelled", '{"bad": "A", "good": "B", "edits": [{"start": 0, "end": 9}]}'), ("csv", "3,Well, no.,fine"),
        ("labelled", '{"text": "Hm.", "label": "error", "start": Infinity, "end": 1}'),
    ],
)  # fmt: skip
def test_a_malformed_line_is_named(folder, name, line):
    before = FORMATS[name].rstrip("\n") + "\n"
    with pytest.raises(LintError, match=f"corpus:{before.count(chr(10)) + 1}: "):
        load(folder.write("corpus", before + line))


@pytest.mark.parametrize(
    ("name", "count", "percent"),
    [
        ("corpora/bea2019/ABCN.dev.gold.bea19.m2", 4384, 65.1),
        ("corpora/fce/fce-public.test.original.tsv", 2720, 67.9),
        ("corpora/conll2014/nucle14-2a.m2", 1312, 72.2),
        ("corpora/lang8/entries.train", 14574, 49.8),
        ("corpora/cweb/CWEB-S.test.m2", 2864, 26.2),
        ("corpora/realec/en_realec_dev.tsv", 4067, 68.7),
        ("corpora/lm-critic/eval_data.jsonl", 2 * 586, 50),
        ("corpora/cola/in_domain_dev.tsv", 527, 30.7),
        ("docs-errors/dev.pairs.jsonl.gz", 2 * 2131, 50),
        ("docs-errors/dev.live.jsonl.gz", 10_000, 6.0),
    ],
)
def test_published_counts(name, count, percent):
    corpus = load(needs_shared(name))
    assert len(corpus.items) + corpus.left_out == count
    assert round(100 * sum(item.bad for item in corpus.items) / count, 1) == percent
