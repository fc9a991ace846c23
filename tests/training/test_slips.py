from contextlib import closing

from gptad_lint.project.git import Repository
from gptad_lint.project.history import History
from training.data.respellings import Mined, mine
from training.tables.slips import slips


def test_only_a_commit_that_speaks_of_typos_is_mined_and_names_count_by_their_parts(repo):
    for text, subject in (
        ("maxLenght = old_value", "Add"),
        ("maxLength = old_value", "Fix a typo"),
        ("maxLength = odd_value", "Change"),
    ):
        repo.write("a.c", f"{text};\n")
        repo.git("add", ".")
        repo.git("commit", "--quiet", "--message", subject)
    with closing(History(Repository(repo.root, is_current=False))) as history:
        mined = mine(history, "HEAD")
    assert mined.respelled == {("lenght", "length")} and "value" in mined.kept


def test_a_short_word_needs_two_projects_that_mend_it_and_few_that_keep_it(folder):
    folder.write("english-words.10", "thread\nbucket\ncursor\nscheduler\n")
    shared = {("thead", "thread"), ("bcuket", "bucket")}
    mined = {
        "one": Mined(shared | {("cursro", "cursor"), ("schedluer", "scheduler")}, set()),
        "two": Mined(shared, set()),
        **{f"web-{number}": Mined(set(), {"thead"}) for number in range(5)},
    }
    assert slips(mined, folder.root) == {"bcuket": "bucket", "schedluer": "scheduler"}


def test_a_name_that_lost_its_prefix_is_no_slip(folder):
    folder.write("english-words.10", "project\ncontainer\nmemory\n")
    respelled = {("pyproject", "project"), ("icontainer", "container"), ("mememory", "memory")}
    assert slips({name: Mined(respelled, set()) for name in ("one", "two")}, folder.root) == {"mememory": "memory"}


def test_many_projects_outweigh_a_large_dictionary_but_not_a_variant_or_a_name_that_is_kept(folder):
    folder.write("english-words.10", "subtract\nreferrer\nhomogeneous\n")
    folder.write("english-words.80", "substract\nreferer\nformated\n")
    folder.write("variant_2-words.55", "homogenous\n")
    shared = {("substract", "subtract"), ("referer", "referrer"), ("homogenous", "homogeneous")}
    shared |= {("namepsace", "namespace"), ("serialiser", "serializer")}
    mined = {
        **{f"fixer-{number}": Mined(shared, set()) for number in range(4)},
        **{f"web-{number}": Mined(set(), {"referer"}) for number in range(5)},
        "alone": Mined({("formated", "formatted")}, set()),
    }
    assert slips(mined, folder.root) == {"substract": "subtract", "namepsace": "namespace"}
