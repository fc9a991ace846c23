import pytest

from gptad_lint.core.rules import NEED_A_MODEL

WITHOUT_A_MODEL = ("--disable", ",".join(sorted(NEED_A_MODEL)))
CLIENT = """\
import os

CACHE_FOLDER = os.environ["RELAY_CACHE_DIR"]


class HttpClient:
    def __init__(self, retry_limit=3):
        self.retry_limit = retry_limit

    def recieve_reply(self):
        return load_profiles()


def load_profiles():
    return [HttpClient(retry_limit=1), HttpClient(), load_profiles, "--dry-run"]
"""


@pytest.fixture
def relay(repo):
    """A project with a little source."""
    repo.write("relay/client.py", CLIENT)
    repo.write("docs/installation.md", "# Installation\n")
    repo.commit()
    return repo


def findings(project, *arguments, **options):
    return project.json(*WITHOUT_A_MODEL, *arguments, **options)["findings"]


def flagged(project, *arguments, **options):
    return [(each["rule"], each["text"], each["suggestion"]) for each in findings(project, *arguments, **options)]


def by_page(project, pages, suffix, *arguments):
    """Each text is a page of its own, and all are checked in one run."""
    for number, text in enumerate(pages):
        project.write(f"pages/{number}{suffix}", text)
    found = findings(project, *arguments, "pages")
    return {
        text: [(each["text"], each["suggestion"]) for each in found if each["path"] == f"pages/{number}{suffix}"]
        for number, text in enumerate(pages)
    }
