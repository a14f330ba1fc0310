"""Formats for programs are UTF-8 whatever the locale."""

import pytest

from editgate.reports import FORMATS

LATIN = {"PYTHONIOENCODING": "cp1252"}
UTF_8 = {"PYTHONIOENCODING": "utf-8"}


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "text"])
def test_a_report(repo, format):
    repo.stage({"é日本.json": "["})
    latin, utf_8 = (repo.editgate("check", "--format", format, env=e) for e in (LATIN, UTF_8))
    assert (latin.returncode, latin.stdout) == (1, utf_8.stdout)


def test_a_list_of_claims(repo):
    assert repo.editgate("claims", "add", "é日本", "--anchor", "app.py").returncode == 0
    assert "é日本" in repo.editgate("claims", "list", "--format", "markdown", env=LATIN).out


def test_text_for_a_terminal_follows_the_locale(repo):
    repo.stage({"é.json": "["})
    assert b"\xe9.json" in repo.editgate("check", env=LATIN).stdout
