import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from gptad_lint.core.files import digest
from gptad_lint.lint.cache import Cache
from tests.conftest import DOUBLED, FORM, GOOD, TYPO, posix_only


@pytest.fixture
def cold(folder, tmp_path):
    folder.env = folder.env | {"GPTAD_CACHE_DIR": str(tmp_path / "cache")}
    folder.write("a.md", f"{GOOD} {TYPO}\n\n{DOUBLED}\n")
    return folder


def test_only_new_sentences_are_scored_and_the_findings_are_the_same(cold, tmp_path):
    fresh = cold.json("--no-cache", "--explain")
    assert not (tmp_path / "cache").exists()
    with ThreadPoolExecutor() as pool:  # two runs at once
        first, second = pool.map(lambda _: cold.json("--explain"), range(2))
    again = cold.json("--explain")
    assert fresh["findings"] == first["findings"] == second["findings"] == again["findings"] != []
    assert (fresh["summary"]["scored"], again["summary"]["scored"]) == (3, 0)
    cold.write("a.md", cold.read("a.md").replace(" the ", "\nthe ") + f"\n{FORM}")
    assert cold.json()["summary"]["scored"] == 1
    assert cold.json("--profile", "thorough")["summary"]["scored"] == 4


def test_a_long_run_that_indexes_early_knows_the_same_of_its_project(cold):
    cold.write("a.md", "".join(f"# Step {number}\n\n" for number in range(800)))  # more than a pool
    cold.write("b.md", f"Set `retry_limt` to zero. {TYPO}\n")
    cold.write("c.py", "retry_limit = 3\n" * 5)
    assert cold.found() == cold.found("--no-cache") == [("b.md", 1, "retry_limt"), ("b.md", 1, "recieve")]


def test_a_cached_fix_is_the_same_and_serves_no_other_line_ends(cold):
    patch = cold.run("--diff", "--no-cache").stdout
    assert cold.run("--diff").stdout == cold.run("--diff").stdout == patch != ""
    cold.write("a.md", text := cold.read("a.md").replace("\n", "\r\n"))
    cold.run("--fix")
    assert cold.read("a.md") == text.replace("recieve", "receive").replace("the the", "the")


def test_an_unusable_folder_is_no_failure(cold, tmp_path):
    (tmp_path / "cache").write_text("a file, so no folder can be made here")
    assert len(cold.found()) == 2


def test_damage_gives_a_miss_and_never_a_wrong_value(tmp_path):
    results = {digest(number): [number] * 20 for number in range(200)}
    survivors = set()
    for seed in range(60):
        rng, store = random.Random(seed), Cache(tmp_path / str(seed))
        store.put(results)
        store.close()
        data = bytearray(store.file.read_bytes())
        for _ in range(rng.choice([1, 30, 3000])):
            data[rng.randrange(len(data))] = rng.randrange(256)
        store.file.write_bytes(data[: rng.choice([len(data), rng.randrange(len(data))])])
        store = Cache(tmp_path / str(seed))
        found = {key: value for key in results if (value := store.get(key, list[int]))}
        assert found.items() <= results.items()
        survivors.add(len(found))
        store.put(results)
        store.close()
    assert {0, len(results)} < survivors  # the damage ran from none that mattered to total


def test_a_file_that_is_no_database_is_replaced(tmp_path):
    (tmp_path / "results.sqlite3").write_text("not a database" * 100)
    Cache(tmp_path).put({b"key": 1})
    assert Cache(tmp_path).get(b"key", int) == 1


def test_a_locked_cache_is_passed_over(tmp_path):
    store = Cache(tmp_path)
    store.put({b"key": 0})
    other = sqlite3.connect(store.file)
    other.execute("BEGIN EXCLUSIVE")
    store.put({b"key": 1})
    assert store.get(b"key", int) is None


def test_the_size_is_bounded_and_the_newest_results_stay(tmp_path):
    store = Cache(tmp_path, largest=200_000)
    for number in range(100):
        store.put({digest(number): "x" * 10_000})
    assert store.file.stat().st_size <= 220_000
    assert (store.get(digest(0), str), store.get(digest(99), str)) == (None, "x" * 10_000)


def test_a_record_of_another_shape_is_a_miss(tmp_path):
    store = Cache(tmp_path)
    store.put({b"key": ["text"]})
    assert (store.get(b"key", list[str]), store.get(b"key", list[int])) == (["text"], None)


@posix_only
def test_its_files_are_private_in_a_folder_that_is_not(folder, tmp_path):
    (shared := tmp_path / "shared").mkdir(0o755)
    (shared / "results.sqlite3").touch(0o644)
    folder.write("a.md", TYPO)
    folder.run(env={"GPTAD_CACHE_DIR": str(shared)})
    assert [file.stat().st_mode & 0o777 for file in shared.iterdir()] == [0o600] * 3
