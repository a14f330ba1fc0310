"""A child process takes no code from the tree, and its arguments stay text."""

import os
import sys

import pytest

from editgate.syntax import pool
from editgate.system.programs import child_environment, startable
from tests.support import need, table
from tests.typed import marking_program

CMD = r'"C:\Windows\System32\cmd.exe" /d /e:on /v:off /s /c '


@table(
    {
        "an ampersand": ("./R&D/a.js", '"./R&D/a.js"'),
        "other operators": ("a|b<c>(d)^e!f! g", '"a|b<c>(d)^e!f! g"'),
        "a variable": ("%PATH%.js", '"%%cd:~,%PATH%%cd:~,%.js"'),
        "a last backslash": ("a\\b\\", '"a\\b\\\\"'),
        "nothing": ("", '""'),
    }
)
def test_an_argument_of_a_batch_file_stays_text(word, quoted, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", r"C:\Windows")
    for program in (r"C:\R&D\tsc.cmd", r"C:\tsc.BAT"):
        assert startable([program, word], "win32") == f'{CMD}""{program}" {quoted}"'


@pytest.mark.parametrize("word", ['a"&b', "a\nb", "a\rb"])
def test_what_cmd_cannot_quote_is_refused(word):
    with pytest.raises(OSError, match="a quote or a line break"):
        startable(["tsc.cmd", word], "win32")


@table({"a real program": ("tsc.exe", "win32"), "another system": ("tsc.cmd", "linux")})
def test_other_commands_are_left_alone(program, platform):
    assert startable([program, "R&D"], platform) == [program, "R&D"]


@table(
    {
        "Python's path": ("PYTHONPATH", "/lib", None),
        "Node's path": ("NODE_PATH", ".", None),
        "Node's options": ("NODE_OPTIONS", "-r ./a.js", None),
        "Node's memory": (
            "NODE_OPTIONS",
            "-r ./a.js --max_old_space_size=8192",
            "--max-old-space-size=8192",
        ),
        "Ruby's options": ("RUBYOPT", "-r./a", None),
        "Ruby's path": ("RUBYLIB", "lib", None),
        "the loader's path": ("LD_LIBRARY_PATH", os.pathsep.join(["/lib", "lib", ""]), "/lib"),
        "only the current folder": ("LD_LIBRARY_PATH", os.pathsep, None),
        "any other": ("LANG", "C", "C"),
    }
)
def test_a_childs_environment(name, value, expected, monkeypatch):
    monkeypatch.setenv(name, value)
    assert child_environment().get(name) == expected


def test_a_parser_that_is_not_forked_imports_nothing_of_the_tree(tmp_path, monkeypatch):
    for name in ("sitecustomize", "pickle", "editgate"):
        (tmp_path / f"{name}.py").write_text("open('ran', 'w').close()\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep)
    monkeypatch.setattr(sys, "path", ["", *sys.path])
    monkeypatch.setattr(pool, "can_fork", lambda: False)
    pool.stop()
    try:
        assert pool.call(str.upper, "a", seconds=60) == "A"
    finally:
        pool.stop()
    assert not (tmp_path / "ran").exists()


def test_workers_that_are_not_forked_import_nothing_of_the_tree(repo):
    """The linter's thread rules out a fork, and the `editgate` command has no `-P` to hand on."""
    many = {f"m{number}.py": "A = 1\n" for number in range(200)}
    repo.stage(many | {"multiprocessing.py": "open('ran', 'w').close()\n", "a.sh": "ls\n"})
    env = repo.fake_program("shellcheck", "sleep 2")
    assert repo.run(need("editgate"), "check", "--linters", env=env).returncode == 0
    assert not (repo.path / "ran").exists()


@pytest.mark.parametrize("is_tracked", [False, True])
def test_a_built_in_rule_runs_no_parser_that_git_tracks(is_tracked, repo):
    mark = marking_program(repo, "node_modules/.bin/bash", f'exec "{need("bash")}" "$@"')
    repo.stage({".gitignore": "" if is_tracked else "node_modules\n", "a.sh": "if true\n"})
    env = {"PATH": f"{repo.path}/node_modules/.bin{os.pathsep}{os.environ['PATH']}"}
    assert [finding["path"] for finding in repo.report(env=env)["findings"]] == ["a.sh"]
    assert mark.exists() != is_tracked
