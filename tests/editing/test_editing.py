import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from editgate.editing.transaction import write_all
from editgate.errors import CannotCheck
from editgate.patches.applier import Applied
from tests.support import BROKEN, DROPPED, SOUND, brief, need, table


@table(
    {
        "anchor": (b"a\nb\n", ["--old", "b", "--new", "c"], b"a\nc\n"),
        "mark, CRLF and no last newline": (
            b"\xef\xbb\xbfa\r\nb\r\nc",
            ["--old", "a\nb", "--new", "x\ny"],
            b"\xef\xbb\xbfx\r\ny\r\nc",
        ),
        "undeclared Latin-1": (b"\xe9\nb\n", ["--old", "b", "--new", "c"], b"\xe9\nc\n"),
        "UTF-8 with a stray byte": (
            b"caf\xc3\xa9\nb\n\x93\n",
            ["--old", "b", "--new", "thé"],
            b"caf\xc3\xa9\nth\xc3\xa9\n\x93\n",
        ),
        "UTF-16": (
            "a\n".encode("utf-16"),
            ["--after", "1", "--new", "é"],
            "a\né\n".encode("utf-16"),
        ),
        "lines": (b"a\nb\nc\n", ["--lines", "1:2", "--new", "x"], b"x\nc\n"),
        "deletion": (b"a\nb\n", ["--lines", "1", "--new", ""], b"b\n"),
        "after an unended line": (b"a", ["--after", "1", "--new", "b"], b"a\nb"),
    }
)
def test_an_edit_keeps_every_other_byte_and_the_mode(before, arguments, after, repo):
    file = repo.path / "lib/a.txt"
    file.write_bytes(before)
    file.chmod(0o750)
    assert repo.editgate("edit", "a.txt", *arguments, cwd="lib").out.endswith("Wrote lib/a.txt.\n")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (after, 0o750)


@table(
    {
        "stale anchor": (["app.py", "--old", "os.get_cwd()"], "5 |     return os.getcwd()"),
        "anchor twice": (["app.py", "--old", "os"], "1 | import os\n5 |     return os.getcwd()"),
        "past the end": (["app.py", "--lines", "5:6"], "has 5 lines"),
        "backwards": (["app.py", "--lines", "2:1"], "--lines takes A:B"),
        "two ways": (["app.py", "--old", "a", "--after", "1"], "exactly one"),
        "outside": (["../gitconfig", "--after", "0"], "is outside"),
        "link out of the root": (["out", "--after", "0"], "is outside"),
        "git folder": ([".git/config", "--after", "0"], "inside `.git`"),
    }
)
def test_bad_edits(arguments, expected, repo):
    (repo.path / "out").symlink_to("../gitconfig")
    assert expected in repo.refusal("edit", *arguments, "--new", "x", "--force")
    assert repo.read("app.py") == SOUND


@table(
    {
        "an unknown encoding": (b"\xe9\nb\n", "does not declare"),
        "a character that it lacks": (b"# coding: ascii\nb\n", "is ascii and cannot hold"),
        "two spellings of one character": (b"# coding: cp932\nb\n\x87\x90\n", "would change"),
        "half a UTF-16 unit": ("b\n".encode("utf-16") + b"x", "not valid UTF-16"),
    }
)
def test_an_edit_that_would_write_a_wrong_byte_is_refused(before, expected, repo):
    repo.write({"a.py": before})
    assert expected in repo.refusal("edit", "a.py", "--old", "b", "--new", "ü", "--force")
    assert (repo.path / "a.py").read_bytes() == before


def test_new_text_takes_the_encoding_that_the_file_declares(repo):
    repo.write({"a.py": b"# coding: latin-1\nA = '\xe9'\n"})
    assert repo.editgate("edit", "a.py", "--old", "é", "--new", "ü").returncode == 0
    assert (repo.path / "a.py").read_bytes() == b"# coding: latin-1\nA = '\xfc'\n"


def test_a_heading_in_a_reply_does_not_declare_its_encoding(repo):
    reply = "# Fix the encoding: latin-1\n--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1 @@\n+é\n"
    assert repo.editgate("apply", "-", stdin=reply).returncode == 0
    assert repo.read("a.txt") == "é\n"


def test_refusing_forcing_and_a_dry_run(repo):
    edit = ("edit", "app.py", "--lines", "1:1", "--new", "")
    refused = repo.editgate(*edit, "--format", "json")
    assert (refused.returncode, brief(json.loads(refused.out)["findings"])) == (1, DROPPED)
    dry = repo.editgate(*edit, "--dry-run", "--force")
    assert dry.out.startswith("--- a/app.py\n+++ b/app.py\n@@ -1,4 +1,3 @@\n-import os\n")
    assert repo.read("app.py") == SOUND
    forced = repo.editgate(*edit, "--force")
    assert (forced.returncode, "dropped-import" in forced.out, repo.read("app.py")) == (
        0,
        True,
        BROKEN,
    )


def test_apply_moves_deletes_and_sets_modes_and_is_harmless_twice(repo):
    repo.write({"run.sh": "#!/bin/sh\n"})
    (repo.path / "run.sh").chmod(0o755)
    repo.commit({"app.py": None, "new/main.py": SOUND, "lib/other.py": None})
    patch = repo.git("show")
    repo.git("reset", "-q", "--hard", "HEAD~1")
    assert repo.editgate("apply", "-", stdin=patch).returncode == 0
    repo.git("add", "-A")
    assert repo.git("diff", "--cached", "ORIG_HEAD") == ""
    assert repo.editgate("apply", "-", stdin=patch).out.endswith("No file was changed.\n")


def test_a_failure_halfway_leaves_every_file_as_it_was(repo, monkeypatch):
    replace, calls = os.replace, []

    def fail_on_the_third(*names):
        calls.append(names)
        if len(calls) == 3:
            raise OSError(28, "No space left on device", names[1])
        replace(*names)

    monkeypatch.setattr(os, "replace", fail_on_the_third)
    files = [
        ("app.py", SOUND.encode(), b""),
        ("lib/other.py", b"VALUE = 1\n", None),
        ("a/b/c", None, b""),
        ("d", None, b""),
    ]
    with pytest.raises(CannotCheck, match="No space left"):
        write_all(str(repo.path), Applied(files, {}, {}, {}))
    assert repo.git("status", "--porcelain") == ""
    assert not (repo.path / "a").exists()


def test_parallel_edits_lose_nothing(repo):
    repo.write({"a.js": "".join(f"f('old{n}');\n" for n in range(6))})
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                lambda n: repo.editgate("edit", "a.js", "--old", f"old{n}", "--new", f"new{n}"),
                range(6),
            )
        )
    assert repo.read("a.js") == "".join(f"f('new{n}');\n" for n in range(6))


@table(
    {
        "ruff": ("ruff", "a.py", "A = 1\r\n", "B=[ 'x' ]", "B = ['x']"),
        "biome": ("biome", "a.js", "f();\n", "g( 1 )", "g(1);"),
        "gofmt": ("gofmt", "a.go", "package a // a\r\n", "var b=1", "var b = 1"),
        "zig": ("python-zig", "a.zig", "const a = 1;\n", "const b=2;", "const b = 2;"),
    }
)
def test_a_reformatted_file_is_echoed(program, path, text, new, formatted, repo):
    need(program)
    repo.write({path: text, "ruff.toml": 'format.quote-style = "single"\n'})
    output = repo.editgate("edit", path, "--after", "1", "--new", new, "--reformat").out
    assert f"It now reads:\n1 | {text.rstrip()}\n2 |" in output
    assert output.endswith(f" | {formatted}\n")
    assert repo.read(path).endswith(formatted + text[len(text.rstrip()) :])


@pytest.mark.parametrize(
    ("lines", "new", "ending"),
    [
        (80, "A=2", "80 | A = 1\n"),
        (81, "A=2", "re-read it before the next edit.\n"),
        (3, "A = 2", "Wrote a.py.\n"),
    ],
)
def test_how_much_is_echoed(repo, lines, new, ending):
    repo.write({"a.py": "A = 1\n" * lines})
    assert repo.editgate("edit", "a.py", "--lines", "1", "--new", new, "--reformat").out.endswith(
        ending
    )


def test_a_failing_formatter_loses_nothing(repo):
    repo.write({"a.go": "package a\n"})
    done = repo.editgate(
        "edit",
        "a.go",
        "--after",
        "1",
        "--new",
        "var b=1",
        "--reformat",
        env=repo.fake_program("gofmt", "true"),
    )
    assert ("a.go was not formatted" in done.out, repo.read("a.go")) == (
        True,
        "package a\nvar b=1\n",
    )
