"""A linter may block only code that cannot run."""

import json
import os

from tests.support import brief, need, need_file, table


def errors(repo, files, env=None):
    repo.stage(files)
    report = repo.report("--linters", env=env)
    assert report["notes"] == []
    return [finding for finding in brief(report["findings"]) if "?" not in finding]


@table(
    {
        "a parameter's decorator": (
            "a.ts",
            "const d = (..._: unknown[]) => {};\nexport class A {\n  f(@d _b: string) {}\n}\n",
        ),
        "a return in CommonJS": ("a.js", "if (!module.parent) return;\nmodule.exports = 1;\n"),
        "Flow": ("a.js", "// @flow\n\nexport function f(a: ?string) {\n  return a;\n}\n"),
    }
)
def test_biome_on_working_code(path, text, repo):
    need("biome")
    assert errors(repo, {path: text}) == []


def test_ruff_leaves_syntax_to_the_built_in_checks(repo):
    assert errors(repo, {"a.py": "A = 1\nawait print()\n"}) == []
    assert errors(repo, {"a.py": "A = 1\nreturn\n"}) == ["syntax-error a.py:2"]


@table(
    {
        "prose": ("# shellcheck is run in CI\nls\n", False),
        "after a command": ("ls # shellcheck disable=SC1000\n", False),
        "before a branch": ("case $1 in\n# shellcheck disable=SC1000\na) ls ;;\nesac\n", False),
        "at the end": ("ls\n# shellcheck disable=SC1000\n", False),
        "a real fault": ("[ a = b]\n", True),
        "a real fault below a directive": ("# shellcheck disable=SC1000\n[ a = b]\n", True),
    }
)
def test_shellcheck_on_its_own_comments(text, blocked, repo):
    need("shellcheck")
    assert bool(errors(repo, {"a.sh": f"#!/bin/sh\n{text}"})) == blocked


@table(
    {
        "UTF-8": ("ruby-2", "é = 'é'\n", []),
        "UTF-8, today": ("ruby-4", "é = 'é'\n", []),
        "another program's script": ("ruby-4", "#!/bin/sh\nls\n", []),
        "new syntax, old ruby": ("ruby-2", "def f(a) = a\n", ["ruby/syntax? a.rb:1"]),
        "new syntax": ("ruby-4", "a\n  || b\n", []),
        "a real fault": ("ruby-4", "def f; A = 1; end\n", ["ruby/syntax a.rb:1"]),
        "a real fault near LoadError": (
            "ruby-4",
            "def f\n  A = 1\nrescue LoadError\nend\n",
            ["ruby/syntax a.rb:2"],
        ),
    }
)
def test_ruby_in_the_c_locale(release, text, expected, repo):
    path = f"{need_file(f'{release}/bin')}{os.pathsep}{os.environ['PATH']}"
    repo.stage({"a.rb": text})
    report = repo.report("--linters", env={"PATH": path, "LC_ALL": "C"})
    assert (brief(report["findings"]), report["notes"]) == (expected, [])


@table(
    {
        "gofmt": ("gofmt", "a.go", "package a\n\ntype T int\n\nfunc (T) F[P any]() {}\n"),
        "php": ("php", "a.php", "<?php echo 'a' |> strlen(...);\n"),
    }
)
def test_new_syntax_passes_with_a_compiler_of_any_age(program, path, text, repo):
    need(program)
    assert errors(repo, {path: text}) == []


def test_swiftlint_names_the_folder_through_a_link(repo):
    (repo.path.parent / "private").mkdir()
    link = repo.path.parent / "link"
    link.symlink_to("private")
    item = {"file": "%s/A.swift", "line": 1, "character": 1, "rule_id": "a", "reason": "No"}
    script = f"""printf '{json.dumps([item])}' "{link}/$(basename "$PWD")" """
    env = repo.fake_program("swiftlint", script) | {"TMPDIR": str(link)}
    repo.stage({"A.swift": "let a = 1\n"})
    assert repo.findings("--linters", env=env) == ["swiftlint/a? A.swift:1"]
