import pytest

from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.repair.tagger import TaggerConfig
from gptad_lint.model import weights
from training import config
from training.config import Config
from training.data import labelling, repositories
from training.stages import STAGES
from training.store import Artifacts


def test_a_result_is_kept_for_what_made_it_and_gets_a_new_id_when_it_is_made_again(tmp_path):
    first = Artifacts(tmp_path, "stage", {"rate": 1})
    first.make_parts("square", range(3), lambda number: number**2, 1)
    again = Artifacts(tmp_path, "stage", {"rate": 1})
    again.make_parts("square", range(4), lambda number: -1, 1)
    assert (again.id, again.parts("square", range(4))) == (first.id, [0, 1, 4, -1])
    for other in (Artifacts(tmp_path, "stage", {"rate": 2}), Artifacts(tmp_path, "stage", {"rate": 1}, afresh=True)):
        assert other.id != first.id and not other.has("square-0")


def test_every_section_of_the_config_that_changes_a_result_is_in_a_key():
    tables = {section.partition(".")[0] for stage in STAGES.values() for section in stage.sections}
    assert tables == {*Config.__struct_fields__} - {"validation"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[shape]\nwidht = 1", "widht"),
        ("[data]\ngroups = 1", "at least 2"),
        ("[shape]\nwidth = 30", "multiple"),
        ("[", "line 1|end of"),
    ],
)
def test_a_wrong_config_is_refused_before_any_work(tmp_path, text, message):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(LintError, match=message):
        config.load(tmp_path / "own.toml")


def test_the_shipped_tagger_holds_the_config_that_made_it():
    described = weights.describe(MODEL_DATA / "tagger.safetensors", TaggerConfig)
    assert described.training["shape"]["width"] == described.config.shape.width


@pytest.mark.parametrize(
    ("wrong", "right"),
    [("a editor", "an editor"), ("Then it", "Then, it"), ("run `x`", "run"), ("to to", "to"), ("Then", "And then")],
)
def test_a_label_finds_its_place_however_the_sentence_was_typed(wrong, right):
    text = "Then it is “high” time to to run `x` in a editor."
    start = text.index(wrong)
    fields = labelling.fields_of(
        {"text": text, "label": "error", "start": start, "end": start + len(wrong), "replacement": right}
    )
    other = text.replace("“high”", '"high"').replace("`x`", "``x``")
    assert labelling.key(other) == labelling.key(text)
    row = labelling.labelled_row("live", {"text": other}, fields)
    mended = other[: row["start"]] + row["replacement"] + other[row["end"] :]
    assert labelling.key(mended) == labelling.key(text.replace(wrong, right, 1))


def test_a_list_of_repositories_may_be_saved_as_a_spreadsheet_saves_it(tmp_path):
    (tmp_path / "list.tsv").write_bytes("Repo \tSplit\tCommit\r\n\t\t\r\na/b\t Train\tabc\r\n".encode("utf-16"))
    assert repositories.read(tmp_path / "list.tsv") == [("a/b", "train", "abc", "https://github.com/a/b.git")]
