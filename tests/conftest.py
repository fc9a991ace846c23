import http.server
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gptad_lint.core.profile import DEFAULT_ENCODER, DEFAULT_MODEL
from gptad_lint.model import files

ROOT = Path(__file__).parents[1]
COMMAND = str(Path(sys.executable).with_name("gptad-lint"))
# Tests share these sentences and one cache, so that most runs of the command need no model.
GOOD = "The server reads its settings when it starts."
TYPO = "You will recieve a message when the job is done."
TYPO_FIXED = "You will receive a message when the job is done."
DOUBLED = "Copy the file to the the server before you restart it."
FORM = "This function return a list of all open files."
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs what only POSIX has")
needs_torch = pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="no torch")


def needs_shared(name):
    """Data that is not part of the project. It lies beside the checkout, or not at all."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"no {name} beside the checkout")
    return path


class Project:
    def __init__(self, root, env):
        self.root, self.env = root, env

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def call(self, *command, cwd="", env=None, **options):
        options.setdefault("input", "")
        return subprocess.run(
            command, cwd=self.root / cwd, env=self.env | (env or {}), capture_output=True, encoding="utf-8", **options
        )

    def run(self, *arguments, **options):
        result = self.call(COMMAND, *arguments, **options)
        assert "Traceback" not in result.stderr and "unexpected" not in result.stderr, result.stderr
        return result

    def json(self, *arguments, **options):
        result = self.run("--format", "json", *arguments, **options)
        assert result.stdout, result.stderr
        return json.loads(result.stdout)

    def found(self, *arguments, **options):
        return [(each["path"], each["line"], each["text"]) for each in self.json(*arguments, **options)["findings"]]

    def error(self, *arguments, **options):
        """The one line with which a run fails."""
        result = self.run(*arguments, **options)
        assert result.returncode == 2
        (line,) = [line for line in result.stderr.splitlines() if not line.startswith("Downloading")]
        return line

    def git(self, *arguments):
        result = self.call("git", *arguments)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Save")


@pytest.fixture(scope="session")
def gpt2_folder():
    return files.locate(DEFAULT_MODEL)


@pytest.fixture(scope="session")
def encoder_folder():
    return files.locate(DEFAULT_ENCODER)


@pytest.fixture(scope="session")
def environment(tmp_path_factory, gpt2_folder):
    unwanted = ("GIT_", "GPTAD_", "PRE_COMMIT", "NO_COLOR", "FORCE_COLOR", "COLUMNS")
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)} | {
        "GPTAD_CACHE_DIR": str(tmp_path_factory.mktemp("cache")),
        "GIT_CONFIG_GLOBAL": os.devnull,
        **{
            f"GIT_{role}_{part}": value
            for role in ("AUTHOR", "COMMITTER")
            for part, value in (("NAME", "test"), ("EMAIL", "test@example.com"))
        },
    }


@pytest.fixture
def folder(tmp_path, environment):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project", environment)


@pytest.fixture
def repo(folder):
    if not shutil.which("git"):
        pytest.skip("no git")
    folder.git("init", "--quiet", "--initial-branch", "main")
    return folder


@pytest.fixture
def offline(repo, tmp_path):
    """A repository with no model to fall back on."""
    repo.env = repo.env | {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    return repo


@pytest.fixture
def hub(gpt2_folder):
    """A local stand-in for the model hub, which cuts the weights short while `broken` is set."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            self.file = gpt2_folder / self.path.partition("?")[0].rpartition("/")[2]
            self.file = server.page or self.file
            self.send_response(server.status or (200 if self.file.is_file() else 404))
            self.send_header("Retry-After", "0")
            self.send_header("X-Repo-Commit", DEFAULT_MODEL.revision)
            self.send_header("ETag", f'"{self.file.resolve().name}"')
            self.send_header("Content-Length", str(self.file.stat().st_size if self.file.is_file() else 0))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if server.broken and self.file.suffix == ".safetensors":
                self.wfile.write(b"cut short")
            elif self.file.is_file():
                with self.file.open("rb") as file:
                    shutil.copyfileobj(file, self.wfile)

        def log_message(self, *_):
            pass

    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.broken, server.status, server.page = [], False, None, None
    server.env = {
        "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
        "NO_PROXY": "127.0.0.1",
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_ETAG_TIMEOUT": "10",
    }
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
