import random

import pytest

from gptad_lint.project import content_index
from gptad_lint.project.tree import Tree
from gptad_lint.project.vocabulary import Vocabulary, Wanted
from gptad_lint.project.workspace import Workspace
from gptad_lint.prose.formats import is_page
from tests.conftest import GOOD

WORDS = ("schedulr", "users table", "absent")


def counts(project, cache_folder, page="page.md"):
    uses = Vocabulary(Tree(Workspace(), project.root, is_page), Wanted({*WORDS}, set()), cache_folder).counter_for(
        project.root / page, [0]
    )
    return [uses(word) for word in WORDS]


@pytest.fixture
def read(monkeypatch):
    """The names of the files that are read."""
    names, content_of = [], content_index.content_of
    monkeypatch.setattr(content_index, "content_of", lambda path: names.append(path.name) or content_of(path))
    return names


def test_each_version_of_a_file_is_read_once(repo, tmp_path, read):
    repo.write("a.py", "Schedulr.start(users_table)\n" * 2)
    repo.write("b.txt", "One schedulr is enough for all of us.".encode("utf-16"))
    repo.write("c.bin", b"\0 schedulr")
    repo.write("page.md", "The schedulr of the page itself does not count.")
    repo.commit()
    repo.write("untracked.py", "schedulr")
    assert counts(repo, tmp_path) == counts(repo, tmp_path) == [3, 2, 0]
    assert sorted(read) == ["a.py", "b.txt", "c.bin", "page.md"]
    read.clear()
    repo.git("mv", "b.txt", "moved.txt")
    repo.write("a.py", "schedulr = None")
    assert (counts(repo, tmp_path), counts(repo, tmp_path), read) == ([2, 0, 0], [2, 0, 0], ["a.py"])


def test_the_index_agrees_with_reading_every_file_and_may_be_damaged(repo, tmp_path):
    rng = random.Random(0)
    for turn in range(6):
        for _ in range(5):
            own = ["".join(rng.choices("abcdef", k=5)) for _ in range(10)]
            repo.write(f"{rng.randrange(12)}.py", " ".join(rng.choices([*own, "schedulr", "users", "table"], k=40)))
        repo.git("add", "." if turn % 2 else "--update")
        assert counts(repo, tmp_path) == counts(repo, None)
        for file in tmp_path.glob("words-*") if turn == 3 else ():
            file.write_bytes(file.read_bytes()[:5000] + b"damaged" * 2000)
    assert min(counts(repo, tmp_path)[:2]) > 0


def test_copies_of_a_page_count_once(repo):
    page = f"{GOOD}\n\nStart the schedulr before you add any jobs.\n\nEach job runs in a process of its own.\n"
    for version, name in enumerate("one two three four five six seven eight".split()):
        repo.write(f"v{version}/guide.md", f"# Version {name}\n\n{page}")
    repo.git("add", ".")
    assert counts(repo, None)[0] == 1
    assert [text for *_, text in repo.found()] == ["schedulr"] * 8
