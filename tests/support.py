"""Helpers that drive editgate as its users do."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from editgate import check_texts
from editgate.gate import Options, judge
from editgate.languages import name_for_path, named
from editgate.languages.questions import Job
from editgate.sources.texts import text_change

ROOT = Path(__file__).parents[1]
EDITGATE = [sys.executable, "-P", "-m", "editgate"]


def report_on(before, after):
    """`after` holds only what changed. None deletes a file. `--exhaustive` must agree."""
    paths = {**before, **after}
    texts = [(path, before.get(path), text) for path, text in paths.items()]
    report = check_texts(texts)
    assert report == judge(text_change(texts), Options(exhaustive=True))
    bugs = [note for note in report.notes if "bug in editgate" in note]
    assert not bugs, bugs
    return report


def brief(findings):
    """Each finding as `rule path:line`, with `?` after the rule of a warning."""
    rows = (f if isinstance(f, dict) else f._asdict() for f in findings)
    return [
        f"{f['rule']}{'?' * (f['severity'] == 'warning')} {f['path']}:{f['line']}" for f in rows
    ]


def findings(before, after):
    return brief(report_on(before, after).findings)


def in_file(path, before, after):
    """The findings for one edited file, as `rule:line`."""
    found = findings({} if before is None else {path: before}, {path: after})
    return [finding.replace(f" {path}", "") for finding in found]


def ask(path, text, *question):
    """Puts one of `questions` to a text's syntax tree."""
    return Job(named(name_for_path(path)), text, [question]).answer(question)


def table(cases):
    """Parametrises a test with a dict from each situation's name to its arguments."""

    def decorate(test):
        width = len(next(iter(cases.values())))
        names = test.__code__.co_varnames[:width]
        return pytest.mark.parametrize(names, list(cases.values()), ids=list(cases))(test)

    return decorate


def with_prelude(repo, code):
    """An environment in which every Python process runs some code first."""
    repo.write({"../prelude/sitecustomize.py": f"import os, sys\n{code}\n"})
    folders = (str(repo.path.parent / "prelude"), os.environ.get("PYTHONPATH"))
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders))}


def need(program):
    return shutil.which(program) or _missing(program)


def need_file(name):
    """A file that `.ci/run` installs."""
    path = Path(os.environ.get("EDITGATE_TEST_TOOLS", ROOT / ".tools"), name)
    return path if path.exists() else _missing(name)


def _missing(what):
    """A named skip, except under `.ci/run`, which installs everything."""
    (pytest.fail if "EDITGATE_TEST_TOOLS" in os.environ else pytest.skip)(
        f"{what} is not installed"
    )


class Repo:
    def __init__(self, path):
        self.path = Path(path)

    def run(self, *command, stdin=b"", env=None, cwd=""):
        done = subprocess.run(
            [str(word) for word in command],
            cwd=self.path / cwd,
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env=os.environ | (env or {}),
            capture_output=True,
            timeout=300,
        )
        done.out, done.err = (data.decode(errors="replace") for data in (done.stdout, done.stderr))
        assert "Traceback (most recent" not in done.err, done.err
        return done

    def git(self, *arguments):
        done = self.run("git", *arguments)
        assert done.returncode == 0, done.err
        return done.out.strip()

    def editgate(self, *arguments, **options):
        return self.run(*EDITGATE, *arguments, **options)

    def write(self, files):
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def stage(self, files):
        self.write(files)
        self.git("add", "-A")

    def commit(self, files):
        self.stage(files)
        self.git("commit", "-q", "--no-verify", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD")

    def report(self, *arguments, **options):
        done = self.editgate("check", *arguments, "--format", "json", **options)
        assert done.returncode in (0, 1), done.err
        report = json.loads(done.out)
        assert done.returncode == (report["verdict"] == "blocked")
        return report

    def findings(self, *arguments, **options):
        return brief(self.report(*arguments, **options)["findings"])

    def refusal(self, *arguments, **options):
        """The message of a command that must exit 2 with nothing on stdout."""
        done = self.editgate(*arguments, **options)
        assert (done.returncode, done.out) == (2, "")
        assert "bug in editgate" not in done.err
        return done.err

    def clone(self, name, *options):
        target = self.path.parent / name
        self.git("clone", "-q", *options, self.path.as_uri(), target)
        return Repo(target)

    def fake_program(self, name, script):
        """An environment whose PATH starts with a faulty stand-in for a program."""
        folder = self.path.parent / "bin"
        folder.mkdir(exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
        return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}

    def path_of_only(self, *programs):
        folder = self.path.parent / "only"
        folder.mkdir(exist_ok=True)
        for program in programs:
            (folder / program).symlink_to(shutil.which(program))
        return {"PATH": str(folder)}


SOUND = "import os\n\n\ndef home():\n    return os.getcwd()\n"
BROKEN = SOUND.removeprefix("import os\n")
DROPPED = ["dropped-import app.py:4"]
