"""Files as people save them: each is read as its tool reads it, or the report says why not."""

import pytest

from editgate.errors import Unverifiable
from editgate.model.text import decode
from tests.support import brief, findings, in_file, report_on, table

BOM = "\ufeff"
GO_MOD = """\
module example.com/m

go 1.21

require (
\texample.com/a v1.0.0 // indirect
)

replace example.com/a => ../a
"""


@table(
    {
        "plain": ("a.py", "é\n".encode(), "é\n"),
        "a mark": ("a.py", f"{BOM}é\n".encode(), "é\n"),
        "UTF-16": ("a.py", f"{BOM}é\n".encode("utf-16-le"), "é\n"),
        "UTF-16, big end first": ("a.py", f"{BOM}é\n".encode("utf-16-be"), "é\n"),
        "UTF-32": ("a.py", f"{BOM}é\n".encode("utf-32-be"), "é\n"),
        "one stray byte": ("a.py", "é".encode() + b"\x93\n", "é\x93\n"),
        "declared": ("a.py", b"# Jos\xe9\n# coding: cp1252\n\x80", "# José\n# coding: cp1252\n€"),
        "a heading": ("a.md", "# Encoding: utf-16\né".encode(), "# Encoding: utf-16\né"),
    }
)
def test_decoding_loses_no_byte(path, data, text):
    decoded = decode(data, path)
    assert (decoded.readable, decoded.encode()) == (text, data)


def test_cut_off_utf_16_names_its_encoding():
    with pytest.raises(Unverifiable, match="not valid UTF-16-LE"):
        decode(f"{BOM}ab".encode("utf-16-le")[:-1])


@table(
    {
        "package.json as UTF-16": ("package.json", "{}\n", "utf-16", ["stray-markup:1"]),
        "package.json with a mark": ("package.json", "{}\n", "utf-8-sig", []),
        "tsconfig.json as UTF-16": ("tsconfig.json", "{}\n", "utf-16", []),
        "requirements as UTF-16": ("requirements.txt", "rich\n", "utf-16", []),
        "pyproject.toml with a mark": (
            "pyproject.toml",
            "a = 1\n",
            "utf-8-sig",
            ["stray-markup:1"],
        ),
        "setup.cfg with a mark": ("setup.cfg", "[metadata]\n", "utf-8-sig", ["stray-markup:1"]),
        "Cargo.toml with a mark": ("Cargo.toml", "a = 1\n", "utf-8-sig", []),
        "go.mod with a mark": ("go.mod", GO_MOD, "utf-8-sig", ["stray-markup:1"]),
        "go.work as UTF-16": ("go.work", "go 1.21\n", "utf-16", ["stray-markup:1"]),
    }
)
def test_a_manifest_saved_another_way(path, text, encoding, expected):
    assert in_file(path, text, text.encode(encoding)) == expected


@table(
    {
        "an empty group": ("go 1.21\n", "go 1.21\n\nexclude ()\n", []),
        "a verb of a later Go": ("go 1.21\n", "go 1.21\n\nshiny new thing\n", []),
        "a range of versions": ("go 1.21\n", "go 1.21\n\nretract [v1.0.0, v1.1.0] // (\n", []),
        "an unclosed group": ("indirect\n)", "indirect", ["unbalanced-delimiter:5"]),
        "a lost version": (" v1.0.0", "", ["syntax-error:6"]),
    }
)
def test_the_syntax_of_go_mod(old, new, expected):
    assert in_file("go.mod", GO_MOD, GO_MOD.replace(old, new)) == expected


@table(
    {
        "unknown": (b"# coding: nonesuch\n", ["stray-markup:1"]),
        "against the mark": (b"\xef\xbb\xbf# coding: latin-1\n", ["stray-markup:1"]),
        "too narrow": (b"# coding: ascii\nA = '\xc3\xa9'\n", ["stray-markup:2"]),
        "from a package": (b"# coding: future_fstrings\n", ["stray-markup?:1"]),
        "right": (b"# coding: latin-1\nA = '\xe9'\n", []),
        "on the third line": (b"\n\n# coding: nonesuch\n", []),
    }
)
def test_a_coding_line(data, expected):
    assert in_file("a.py", "A = 1\n", data) == expected


def test_utf_16_requirements_declare_what_they_list():
    before = {"requirements.txt": "requests\r\n".encode("utf-16"), "a.py": ""}
    after = {"a.py": "import requests\nimport numpy\n"}
    assert findings(before, after) == ["missing-dependency? a.py:2"]


@pytest.mark.parametrize("source", [(), ("--worktree",)])
def test_a_utf_16_importer_is_found_through_a_utf_16_tsconfig(source, repo):
    aliases = '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}'
    repo.commit(
        {
            "tsconfig.json": aliases.encode("utf-16"),
            "src/a.ts": "export const one = 1;\n",
            "src/b.ts": "import { one } from '@/a';\r\nconsole.log(one);\r\n".encode("utf-16"),
        }
    )
    repo.stage({"src/a.ts": "export const two = 2;\n"})
    assert repo.findings(*source) == ["broken-import src/b.ts:1"]


@table(
    {
        "package.json": ("package.json", "{,}", "web/a.ts", "import 'nowhere';\n"),
        "tsconfig.json": ("web/tsconfig.json", "{", "web/a.ts", "import '@/nowhere';\n"),
        "pyproject.toml": ("pyproject.toml", "[project", "a.py", "import nowhere\n"),
        "Cargo.toml": ("Cargo.toml", "[package", "src/lib.rs", "use nowhere::A;\n"),
        "go.mod": ("go.mod", "module m\nrequire (\n", "a.go", "package a\n"),
    }
)
def test_an_old_manifest_that_does_not_parse_is_named(manifest, text, path, code):
    report = report_on({manifest: text}, {path: code})
    assert [(file.path, file.reason[:14]) for file in report.unverified] == [
        (manifest, "does not parse")
    ]
    assert report_on({manifest: text}, {"a.css": "a {}\n"}).unverified == ()


def test_mending_a_manifest_says_what_could_not_be_compared():
    report = report_on({"package.json": "{,}"}, {"package.json": "{}"})
    assert (brief(report.findings), report.notes[0][:35]) == (
        [],
        "the old package.json does not parse",
    )
