from tests.checks.conftest import by_page, findings, flagged


def test_misspellings_in_a_pages_code(folder):
    expected = {
        "Call `getMaxLenght()` first.\n": [("getMaxLenght", "getMaxLength")],
        "```\nAN_ERROR_OCCURED = 1\n```\n": [("AN_ERROR_OCCURED", "AN_ERROR_OCCURRED")],
        '```\nprint("open teh file")\n```\n': [("teh", "the")],
        "See [this](other.md#max-lenght).\n": [("max-lenght", None)],
        "```\nnew_subscirption\n```\n": [("new_subscirption", "new_subscription")],
        "```\nsubstract_days(1)\n```\n": [("substract_days", "subtract_days")],
        "```\nno_inacvitity = generaration_id\n```\n": [
            ("no_inacvitity", "no_inactivity"),
            ("generaration_id", "generation_id"),
        ],
        '```\nprint("and thats all")\n```\n': [("thats", "that's")],
        "```\ntestSinleRelease\n```\n": [("testSinleRelease", "testSingleRelease")],
        "```\nis_unchangable\n```\n": [("is_unchangable", "is_unchangeable")],
    }
    assert by_page(folder, expected, ".md") == expected


def test_jargon_data_and_other_languages_pass(folder):
    pages = [
        "```\nteh = ser.read(filesize, rettype, O_WRONLY, memoised, HTTP_REFERER, pytest_addoption)\n```\n",
        "```\nsha512-Zk9/lenght+Qw3adn7XbL0wich4Rr8/nd+Yp2fo6UuVg1sT5mAe==\n```\n",
        '```\n{"text": "Voici un exemple de connexion pour vous"}\n```\n',
        "A typo such as `recieve` is found.\n",
        "```\nmvn -Dexpression=version\n```\n",
        "```\ngrep '[Ss]hould [sS]earch' log\n```\n",
        "```\npyproject.toml --parseable builddirs icontainer\n```\n",
        "```\n<thead> lcache rmodel\n```\n",
    ]
    assert by_page(folder, pages, ".md") == {page: [] for page in pages}


def test_a_name_in_source_is_reported_once_and_never_edited(folder):
    folder.write("a.py", 'max_lenght = 1\nprint(max_lenght)\nname = "a seperate one"\n')
    assert flagged(folder, "--code") == [
        ("code-spelling", "max_lenght", None),
        ("code-spelling", "seperate", "separate"),
    ]


def test_each_use_of_a_known_slip_is_reported_though_the_detector_is_sure_of_only_some(repo):
    sentences = ["Thrown when a required field doesnt exist.", "Prefixed size doesnt match the current buffer size."]
    repo.write("a.py", "".join(f"# {each}\nx = 1\n" for each in sentences * 2))
    repo.write("b.py", "# It doesnt matter.\n" * 3)
    repo.commit()
    assert [each["line"] for each in repo.json("--code", "a.py")["findings"]] == [1, 3, 5, 7]


def test_a_lower_threshold_leaves_a_known_slip_the_error_that_it_was(repo):
    repo.write("a.md", "Remember that you can't mix named and unamed parameters. Some unamed options are new.\n")
    repo.write("b.md", "The unamed ones come last.\n" * 3)
    repo.commit()

    def slips(*options):
        found = repo.json("a.md", *options)["findings"]
        return [(each["score"], each["severity"]) for each in found if each["text"] == "unamed"]

    assert [severity for _, severity in slips()] == ["error", "error"]
    assert slips("--warn-threshold", "0.11") == slips("--threshold", "0.11") == slips()


def test_a_guess_at_a_short_word_only_warns(folder):
    folder.write("a.py", "first_clutser = max_lenght = new_subscirption\n")
    assert [each["severity"] for each in findings(folder, "--code")] == ["warning", "error", "error"]


def test_ignore_next_covers_a_line_of_code(folder):
    folder.write("a.py", "# gptad-lint: ignore-next code-spelling\nmax_lenght = 1\nmin_lenght = 0\n")
    assert [each["line"] for each in findings(folder, "--code", "--report-unused-comments")] == [3]


def test_a_commit_messages_diff_is_not_read(folder):
    cut = "# ------------------------ >8 ------------------------"
    folder.write("MESSAGE", f"Mend a name\n\n{cut}\n-max_lenght = 1\n")
    assert flagged(folder, "--commit-msg", "MESSAGE") == []


def test_a_word_in_quotation_marks_a_surname_and_a_citation_are_left_to_the_detector(folder):
    folder.write(
        "a.md", '"namepace" is two words only by chance.\n\nWe asked Kai Teh about it.\n\nSee @fig-lenght for that.\n'
    )
    assert folder.found() == []
