"""Some platforms have no wheel for a grammar. What needs it is then unverified, by name."""

import tomllib

import pytest

from tests.samples import SAMPLES
from tests.support import ROOT, brief, table, with_prelude

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
GRAMMARS = [line.partition("~")[0] for line in PROJECT["dependencies"] if "tree-sitter-" in line]
GRAMMAR_OF = {
    "m.py": "python",
    "m.js": "javascript",
    "m.ts": "typescript",
    "m.tsx": "typescript",
    "m.go": "go",
    "m.rs": "rust",
    "m.zig": "zig",
    "m.rb": "ruby",
    "m.php": "php",
    "m.c": "c",
    "m.cpp": "cpp",
    "M.java": "java",
    "M.cs": "c-sharp",
    "m.kt": "kotlin",
    "m.swift": "swift",
    "m.css": "css",
    "m.yaml": "yaml",
}


def without(repo, *packages):
    """Each is hidden behind a package that cannot be imported."""
    repo.write(
        {f"../prelude/{p.replace('-', '_')}/__init__.py": "raise ImportError\n" for p in packages}
    )
    return with_prelude(repo, "") | repo.path_of_only("git")


def unverified(report):
    assert report["notes"] == []
    files = (file for file in report["files"] if file["status"] == "unverified")
    return {file["path"]: file["reason"].partition(" cannot be loaded")[0] for file in files}


def test_every_grammar_is_covered():
    assert {f"tree-sitter-{name}" for name in (*GRAMMAR_OF.values(), "bash")} == set(GRAMMARS)


@pytest.mark.parametrize("absent", [GRAMMARS, ["tree-sitter"]], ids=["grammars", "runtime"])
def test_a_broken_file_is_neither_blocked_nor_passed(absent, repo):
    paths = [path for path in GRAMMAR_OF if path != "m.py"]  # ruff parses Python.
    repo.commit({path: SAMPLES[path] for path in paths})
    repo.stage({path: SAMPLES[path] + "]\n" for path in paths})
    env = without(repo, *absent)
    report = repo.report(env=env)
    assert brief(report["findings"]) == []
    assert unverified(report) == {path: f"tree-sitter-{GRAMMAR_OF[path]}" for path in paths}
    assert repo.editgate("check", "--strict", env=env).returncode == 1


@table(
    {
        "Python's symbols": (
            "python",
            {"a.py": "def f(): ...\n", "b.py": "from a import f\n"},
            {"a.py": "def g(): ...\n"},
            "a.py",
        ),
        "an untouched TypeScript user of JavaScript": (
            "typescript",
            {"a.js": "export const f = 1;\n", "b.ts": "import { f } from './a.js';\nf;\n"},
            {"a.js": "export const g = 1;\n"},
            "b.ts",
        ),
        "a command in a manifest": (
            "bash",
            {"package.json": '{"scripts": {"a": "sh run.sh"}}', "run.sh": "ls\n"},
            {"run.sh": None},
            "package.json",
        ),
    }
)
def test_a_break_across_files_is_not_passed(grammar, before, after, path, repo):
    repo.commit(before)
    repo.stage(after)
    assert repo.findings("--no-cache") != []
    report = repo.report(env=without(repo, f"tree-sitter-{grammar}"))
    assert (report["findings"], unverified(report)) == ([], {path: f"tree-sitter-{grammar}"})
