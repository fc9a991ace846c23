from gptad_lint.core.rules import MECHANICS
from tests.checks.conftest import WITHOUT_A_MODEL


def repairs(folder, pages, suffix=".md"):
    for number, text in enumerate(pages):
        folder.write(f"{number}{suffix}", text)
    found = folder.json("--disable", ",".join(MECHANICS))["findings"]
    return {
        text: [each["suggestion"] for each in found if each["path"] == f"{number}{suffix}"]
        for number, text in enumerate(pages)
    }


def test_the_article_before_code_goes_by_its_sound_where_that_is_plain(folder):
    expected = {
        "The option takes an `string` value.": ["a"],
        "The call raises a `IndexError` on an empty list.": ["an"],
        "An `timeout` of zero means no limit.": ["A"],
        "The page has a `html` tag.": ["an"],
        "Pass a [`Options`](options.md) object to the client.": ["an"],
        "The call raises an `OSError` or a `KeyError` in that case.": [],
        "It opens a `sql` session, and an `sql` session can be shared.": [],
        "Pass a `--all` flag or an `--all` flag to the command.": [],
        "It returns a `uuid` and an `uint8` value.": [],
        "The result is a `OneOf` or an `XMLParser` object.": [],
        "In plan A `open` is called first.": [],
    }
    assert repairs(folder, expected) == expected


def test_a_role_is_read_by_the_name_that_it_shows(folder):
    expected = {
        "The call raises a :exc:`IndexError` on an empty list.": ["an"],
        "The call returns a :class:`~app.Client` object.": [],
        "The call returns a :class:`client <app.Client>` object.": [],
    }
    assert repairs(folder, expected, ".rst") == expected


def test_a_heading_gets_the_checks_that_need_no_whole_sentence(folder):
    expected = {
        "# How to setup the client": ["set up"],
        "# Backup your data": ["Back up"],
        "# Creating a extension": ["an"],
        "# Setup of the client": [],
        "# Login page": [],
        "```python\nx = 1  # 1 if a else 2\n```\n": [],
        "# Appendix A overview": [],
    }
    assert repairs(folder, expected) == expected


def test_i_takes_am_unless_it_is_a_variable_or_one_of_two(folder):
    expected = {
        "I are sure that it works.": ["am"],
        "Tell me if I are wrong.": ["am"],
        "I is trying to start the server.": ["am"],
        "Nothing changes when I is the identity matrix.": [],
        "You and I are both maintainers.": [],
    }
    assert repairs(folder, expected) == expected


def test_these_obey_the_names_of_their_rules(folder):
    folder.write("a.md", "# How to setup an `string`\n")
    assert len(folder.found()) == 2
    assert folder.found(*WITHOUT_A_MODEL) == []
