"""Limits, faults of the machine, and platforms that lack something."""

import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from editgate import limits
from editgate.system.cores import cores
from tests.support import BROKEN, DROPPED, EDITGATE, SOUND, brief, table, with_prelude


def capped(repo):
    pytest.importorskip("resource")
    limit = "import resource as r; r.setrlimit(r.RLIMIT_DATA, (2**30,) * 2); r.setrlimit(r.RLIMIT_CPU, (40, 40))"
    return with_prelude(repo, limit)


@table(
    {
        "file size": ("a.py", lambda: "#" * (limits.FILE_BYTES + 1), "unverified"),
        "file size for a grammar": ("a.go", lambda: "\n" * (limits.TREE_BYTES + 1), "unverified"),
        "line length": ("a.js", lambda: f"f('{'a' * 1_500_000}');\n", "checked"),
        "line length in Python": ("a.py", lambda: f"A = [{'1, ' * 300_000}]\n", "checked"),
        "minified": ("a.js", lambda: "var a=b/2,c=[d(1),'e'];" * 10_000, "checked"),
        "nested brackets": ("a.c", lambda: "(" * 200_000 + ")" * 200_000, "checked"),
        "nested JSON": ("a.json", lambda: "[" * 200_000 + "]" * 200_000, "unverified"),
        "nested strings": ("a.js", lambda: "`${" * 5000, "unverified"),
        "alias bomb": (
            "a.yml",
            lambda: (
                "a0: &a0 1\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
            ),
            "checked",
        ),
    }
)
def test_extremes_under_caps_on_memory_and_time(path, make, status, repo):
    repo.stage({path: make(), "app.py": BROKEN})
    report = repo.report(env=capped(repo))
    assert (brief(report["findings"]), report["files"][0]["status"], report["notes"]) == (
        DROPPED,
        status,
        [],
    )


def test_a_large_file_with_no_parser_is_skipped_when_added_and_when_deleted(repo):
    for content in (b"\0" * (limits.FILE_BYTES + 1), None):
        repo.stage({"film.mp4": content})
        assert repo.report("--strict")["files"][0]["status"] == "skipped"
        repo.commit({})


def test_a_patch_that_is_too_large_is_refused(repo):
    assert "larger than 64 MiB" in repo.refusal(
        "check", "-", stdin=b"+" * (limits.PATCH_BYTES + 1), env=capped(repo)
    )


def test_a_missing_grammar_or_ruff_is_unverified_by_name(repo):
    repo.stage({"app.py": BROKEN, "a.go": "(", "a.json": "["})
    hide = "sys.modules['tree_sitter'] = sys.modules['ruff'] = None; sys.executable = '/nowhere/python'"
    report = repo.report(env=with_prelude(repo, hide) | repo.path_of_only("git"))
    assert brief(report["findings"]) == ["unbalanced-delimiter a.json:1"]
    assert [file.get("reason", "").split(";")[0] for file in report["files"]] == [
        "tree-sitter-go cannot be loaded",
        "",
        "ruff is not installed",
    ]


def test_without_the_mcp_extra_or_git(repo):
    assert "editgate[mcp]" in repo.refusal(
        "mcp", env=with_prelude(repo, "sys.modules['mcp'] = None")
    )
    assert "git is not on PATH" in repo.refusal("check", env=repo.path_of_only())


def test_without_fork_fcntl_or_process_groups(repo):
    env = with_prelude(
        repo, "import subprocess; del os.fork, os.killpg; sys.modules['fcntl'] = None"
    )
    repo.stage(
        {f"m{n}.js": "f(;\n" if n == 7 else "f();\n" for n in range(120)}
        | {"a.py": "assert (1, 2)\n"}
    )
    assert repo.findings("--linters", env=env | repo.path_of_only("git")) == [
        "ruff/F631? a.py:1",
        "unbalanced-delimiter m7.js:1",
    ]
    repo.write({"a.txt": "abcd"})
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda c: repo.editgate("edit", "a.txt", "--old", c, "--new", c.upper(), env=env),
                "abcd",
            )
        )
    assert repo.read("a.txt") == "ABCD"
    assert repo.editgate("log", "--stats").out.startswith("5 verdicts")


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_a_locale_that_is_not_utf_8(repo, env):
    repo.stage({"日本.py": "print('→', nöpe)\n", os.fsdecode(b"\xff.py"): "(\n"})
    for arguments in (
        ["check"],
        ["check", "--worktree", "--format", "markdown"],
        ["check", "--format", "sarif"],
    ):
        done = repo.editgate(*arguments, env=env)
        assert (
            done.returncode,
            done.err,
            "undefined-name" in done.out,
            "unbalanced" in done.out,
        ) == (1, "", True, True)


@pytest.mark.parametrize("arguments", [["check"], ["replay"], ["log"], ["explain", "syntax-error"]])
def test_a_closed_pipe_and_a_full_disk_on_stdout(repo, arguments):
    read, write = os.pipe()
    os.close(read)
    closed = subprocess.run(
        [*EDITGATE, *arguments], cwd=repo.path, stdout=write, stderr=subprocess.PIPE
    )
    os.close(write)
    assert (closed.returncode, closed.stderr) == (2, b"")
    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full:
            done = subprocess.run(
                [*EDITGATE, *arguments], cwd=repo.path, stdout=full, stderr=subprocess.PIPE
            )
        assert (done.returncode, done.stderr) == (2, b"editgate: No space left on device.\n")


def test_a_write_that_runs_out_of_room_damages_nothing(repo):
    pytest.importorskip("resource")
    env = with_prelude(
        repo,
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (2000, 2000)); sys.dont_write_bytecode = True",
    )
    patch = f"*** Begin Patch\n*** Delete File: lib/other.py\n*** Add File: a/b.txt\n+{'x' * 9000}\n*** End Patch"
    assert "no file was changed" in repo.refusal("apply", "-", stdin=patch, env=env)
    repo.stage({"big.py": "#" * 9000})
    assert repo.report(env=env)["files"][0]["status"] == "unverified"
    assert repo.git("status", "--porcelain") == "A  big.py"


READ_ONLY = """
def refuse_writes(event, arguments):
    writes = event in ("os.mkdir", "os.rename", "os.remove") or (event == "open" and arguments[2] & 3)
    if writes and isinstance(arguments[0], str) and arguments[0].startswith(os.getcwd()):
        raise OSError(30, "Read-only file system", arguments[0])
sys.addaudithook(refuse_writes)
"""


def test_a_read_only_repository(repo):
    repo.stage({"app.py": BROKEN})
    env = with_prelude(repo, READ_ONLY)
    assert repo.findings(env=env) == DROPPED
    assert "Read-only" in repo.refusal(
        "edit", "app.py", "--after", "0", "--new", "import os", env=env
    )
    assert "Read-only" in repo.refusal("install", env=env)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_in_the_middle_of_a_write(repo, stop):
    prelude = "import signal; signal.signal(2, signal.default_int_handler)\n"
    env = with_prelude(repo, f"{prelude}os.fsync = lambda _: os.kill(os.getpid(), {int(stop)})")
    done = repo.editgate("edit", "app.py", "--after", "1", "--new", "import re", env=env)
    assert (done.returncode, repo.read("app.py")) == (-9 if stop == signal.SIGKILL else 130, SOUND)
    assert stop == signal.SIGKILL or repo.git("status", "--porcelain") == ""
    assert repo.editgate("edit", "app.py", "--after", "1", "--new", "import re").returncode == 0


def test_no_worker_outlives_a_killed_check(repo):
    if cores() < 2:
        pytest.skip("one core starts no workers")
    repo.stage({f"m{n}.sh": "ls\n" for n in range(120)})
    env = repo.fake_program("bash", f"kill -9 $(cat {repo.path}/../pid) 2>/dev/null; exit 0")
    script = 'echo $$ > ../pid; exec "$@"'
    # This returns only once every process that shares the output pipe has ended.
    assert repo.run("sh", "-c", script, "sh", *EDITGATE, "check", env=env).returncode == -9


def test_a_signal_on_the_way_out_changes_nothing(repo):
    repo.stage({"a.js": "let a = 1;\n"})
    late = "import atexit; real = atexit.register\natexit.register = lambda *a: (real(*a), real(os.kill, os.getpid(), 15))"
    done = repo.editgate("check", env=with_prelude(repo, late))
    assert (done.returncode, done.err) == (0, "")
