import pytest

from tests.checks.conftest import by_page

PYTHON = {
    'def f(path):\n    """Read it.\n\n    :param str name: Its name.\n    """\n': [("name", None)],
    'def f(timeout):\n    """Wait.\n\n    Args:\n        timout (int): How long.\n    """\n': [("timout", "timeout")],
    'def f(a):\n    """Add.\n\n    Parameters\n    ----------\n    a, b : int\n        Terms.\n    """\n': [
        ("b", None)
    ],
    'class C:\n    """A box.\n\n    :param size: Its size.\n    """\n    def __init__(self): ...\n': [("size", None)],
    'def f(limit, **rest):\n    """É.\n\n    :param limits: A limit.\n    :param x: More.\n    """\n': [
        ("limits", "limit")
    ],
    '@retried\ndef f():\n    """Read.\n\n    :param tries: How often.\n    """\n': [],
    'def f(_unused):\n    """Read.\n\n    :param unused: Nothing.\n    """\n': [],
    'def f():\n    """Make one.\n\n    :param x: Its input.\n    """\n    return lambda x: x\n': [],
    'def f(a):\n    """Add.\n\n    Args:\n      a: One of:\n        b: This.\n    Raises:\n      E: So.\n    """\n': [],
    'def f():\n    """Write it so::\n\n        :param x: A field.\n    """\n': [],
    'class C(Base):\n    """A box.\n\n    :param size: Its size.\n    """\n': [],
}
TYPESCRIPT = {
    "/** @param {number} [delay=1] - A time. */\nexport function f(wait: number) { go(); }\n": [("delay", None)],
    "/** @param text - It. */\nconst f = async (words = '') => words;\n": [("text", None)],
    "class C {\n  /** @param size.width - It. */\n  draw(box) { go(); }\n}\n": [("size", None)],
    "/** @param size - It. */\nfunction f({ width }) { go(); }\n": [],
    "/** @param first - It. */\nfunction f() { return arguments[0]; }\n": [],
    "/** @param String text */\nfunction f(text) { go(); }\n": [],
    "/**\n * @callback Done\n * @param error - It.\n */\nfunction f(done) { go(); }\n": [],
}
JAVA = {
    "class C {\n  /** @param count it */\n  C(int size, String... rest) {}\n}\n": [("count", None)],
    "class C {\n  /**\n   * @param <T> it\n   * @param rest it\n   */\n  <T> void f(T... rest) {}\n}\n": [],
    "/** @param end it */\nrecord Lines(int first, int last) {}\n": [("end", None)],
}


@pytest.mark.parametrize(("suffix", "expected"), [(".py", PYTHON), (".ts", TYPESCRIPT), (".java", JAVA)])
def test_documented_parameters_are_held_against_the_function(folder, suffix, expected):
    assert by_page(folder, expected, suffix, "--code", "--disable", "code-spelling") == expected
