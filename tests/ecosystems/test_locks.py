from editgate import limits
from editgate.ecosystems.locks import read_lock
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
READ = ({"version": 1, "metadata": {"hash": "0"}}, frozenset("ab"))


@table(
    {
        "as the tools write it": (USUAL, READ),
        "with CRLF": (USUAL.replace("\n", "\r\n"), READ),
        "name after another key": (USUAL.replace('name = "b"', "at = 1\nname='b'"), READ),
        "no entries": ("version = 1\n", ({"version": 1}, frozenset())),
        "not TOML": ("<html>\n" + USUAL, None),
        "not a list": ("package = 1\n", None),
    }
)
def test_reading(text, expected):
    lock = read_lock(text)
    assert (lock and (lock.settings, lock.names)) == expected


PADDING = "\n" + "#" * limits.FILE_BYTES + "\n"
PROJECT = '[project]\nname = "a"\ndependencies = [%s]\n'
CRATE = '[package]\nname = "a"\n[dependencies]\n'
MODULE = "module a.io/a\n"


@table(
    {
        "uv": (
            {"pyproject.toml": PROJECT % "", "uv.lock": USUAL},
            {"pyproject.toml": PROJECT % '"b", "e"'},
            ["missing-dependency? pyproject.toml:3"],
        ),
        "Cargo": (
            {"Cargo.toml": CRATE, "Cargo.lock": USUAL.replace("= 1", "= 4")},
            {"Cargo.toml": CRATE + 'b = "1"\ne = "1"\n'},
            ["missing-dependency? Cargo.toml:5"],
        ),
        "Go": (
            {"go.mod": MODULE, "go.sum": "a.io/b v1.0.0/go.mod h1:0\n"},
            {"go.mod": MODULE + "require a.io/b v1.0.0\nrequire a.io/e v1.0.0\n"},
            ["missing-dependency? go.mod:3"],
        ),
    }
)
def test_a_lock_file_past_the_limit_on_size_is_read(before, after, expected, repo):
    repo.commit({path: text + PADDING * (path not in after) for path, text in before.items()})
    repo.stage(after)
    assert repo.findings() == expected
