from editgate.languages.locks import Lock, read_lock
from tests.support import table

USUAL = """version = 1

[[package]]
name = "a"
dependencies = [{ name = "c" }]

[package.metadata]
name = "d"

[[package]]
name = "b"

[metadata]
hash = "0"
"""
READ = Lock({"version": 1, "metadata": {"hash": "0"}}, frozenset("ab"))


@table(
    {
        "as the tools write it": (USUAL, READ),
        "with CRLF": (USUAL.replace("\n", "\r\n"), READ),
        "name after another key": (USUAL.replace('name = "b"', "at = 1\nname='b'"), READ),
        "no entries": ("version = 1\n", Lock({"version": 1}, frozenset())),
        "not TOML": ("<html>\n" + USUAL, None),
        "not a list": ("package = 1\n", None),
    }
)
def test_reading(text, expected):
    assert read_lock(text) == expected
