"""Types at the push, through plain hooks and each manager."""

import json
import re

from editgate.install.scripts import portable_line, with_line
from tests.install.test_managers import MANAGERS, state, sync
from tests.support import need, table
from tests.typed import ON, PROJECT, WRONG, own_tsc


def pushed(repo, files):
    repo.commit(PROJECT | files)
    repo.git("init", "-q", "--bare", "../remote")
    repo.git("remote", "add", "up", "../remote")
    repo.git("push", "-qu", "up", "main")


def lines_to_add(repo):
    said = repo.editgate("install", "pre-push", "--types").out
    return [line[2:] for line in said.splitlines() if line[:2] == "  "]


def push_is_stopped(repo):
    """By the project's own tsc, on what is sent and not on the repair that is on disk."""
    mark = own_tsc(repo)
    repo.commit(WRONG)
    repo.stage({"m.ts": PROJECT["m.ts"]})
    done = repo.run("git", "push", "up", "main")
    assert state(repo, "pre-push") == "on"
    return done.returncode == 1 and "tsc/TS2322" in done.out + done.err and mark.exists()


@table(
    {
        "neither flag nor setting": ({}, [], True),
        "the setting turns it off": ({".editgate.toml": "types = false\n"}, [], False),
        "the flag against the setting": (ON, ["--no-types"], False),
        "the setting": (ON, [], True),
        "the flag": ({}, ["--types"], True),
    }
)
def test_a_plain_push_hook(settings, flags, is_stopped, empty):
    pushed(empty, settings)
    empty.editgate("install", "pre-push", *flags)
    assert push_is_stopped(empty) == is_stopped


@table(MANAGERS)
def test_installing_again_adds_the_flag(files, command, empty):
    pushed(empty, files)
    empty.editgate("install", "pre-push")
    empty.editgate("install", "pre-push", "--types")
    sync(empty, *command)
    assert push_is_stopped(empty)


@table(
    {
        "pre-commit": ("pre-commit", ".pre-commit-config.yaml", "repos:"),
        "prek": ("prek", "prek.toml", ""),
    }
)
def test_the_pre_push_stage_of_a_framework(program, name, start, empty):
    pushed(empty, {name: start})
    empty.editgate("install", "pre-push", "--types")
    empty.commit({})
    sync(empty, program, "install", "-t", "pre-push")
    assert push_is_stopped(empty)


def test_simple_git_hooks(empty):
    old = {"simple-git-hooks": {"pre-push": portable_line('git-hook pre-push "$1"')}}
    pushed(empty, {"package.json": json.dumps(old)})
    empty.commit({"package.json": '{"simple-git-hooks": {' + "".join(lines_to_add(empty)) + "}}"})
    sync(empty, "simple-git-hooks")
    assert push_is_stopped(empty)


OLD, NEW = portable_line("check"), portable_line("check --types")


@table(
    {
        "the user's own call": ("uvx editgate check", "uvx editgate check"),
        "nothing": ("", NEW),
        "another command": ("lint", f"{NEW}; lint"),
        "an earlier release's line": (re.sub(r"\w*PYTHONPATH=\S* ", "", OLD), NEW),
        "our line": (f"first; {OLD}; lint", f"first; {NEW}; lint"),
    }
)
def test_a_script_gets_the_new_flags(script, expected):
    assert with_line(script, "check --types") == expected


def test_a_commit_hook(empty):
    empty.commit(PROJECT)
    mark = own_tsc(empty)
    empty.editgate("install", "--types")
    empty.write(WRONG)
    done = empty.run("git", "commit", "-qam", "Change")
    assert (done.returncode, "tsc/TS2322" in done.err, mark.exists()) == (1, True, True)
    assert empty.editgate("status").returncode == 0


@table(
    {
        "a server": ("install pre-receive", "not for pre-receive"),
        "a server's hook": ("git-hook pre-receive", "not for pre-receive"),
        "an agent": ("install claude", "follow the `types` setting"),
    }
)
def test_where_the_flag_is_refused(command, reason, empty):
    assert reason in empty.refusal(*command.split(), "--types")


def test_a_plain_install_checks_types_at_the_push_alone(empty):
    pushed(empty, {})
    said = empty.editgate("install").out
    assert "Each commit and merge: editgate's own rules.\nEach push" in said
    mark = own_tsc(empty)
    empty.write(WRONG)
    assert (empty.run("git", "commit", "-qam", "Change").returncode, mark.exists()) == (0, False)
    done = empty.run("git", "push", "up", "main")
    assert (done.returncode, "tsc/TS2322" in done.out) == (1, True)
    empty.editgate("uninstall")
    assert not list((empty.path / ".git/hooks").glob("pre-*[!e]"))


@table(
    {
        "no types": (["--no-types"], ["--no-types"]),
        "flags of its own stay": (["pre-push --strict", ""], ["--strict"]),
        "both are reset": (["--strict", ""], []),
        "new flags win": (["pre-push --strict", "--types"], ["--types"]),
    }
)
def test_the_flags_of_the_push_hook(installs, expected, empty):
    empty.commit(PROJECT)
    for words in installs:
        empty.editgate("install", *words.split())
    script = (empty.path / ".git/hooks/pre-push").read_text()
    assert re.search(r'pre-push "\$1"(.*) \|\|', script)[1].split() == expected


@table(
    {
        "broken": ({}, "echo no; exit 3"),
        "slow": ({".editgate.toml": "linter-timeout = 0.5\n"}, "sleep 60"),
    }
)
def test_an_unasked_checker_that_fails_stops_no_strict_push(files, script, empty):
    pushed(empty, files)
    empty.editgate("install", "pre-push", "--strict")
    own_tsc(empty, script)
    empty.commit(WRONG)
    done = empty.run("git", "push", "up", "main")
    said = [line for line in done.out.splitlines() if "types were not checked" in line]
    assert (done.returncode, len(said)) == (0, 1)
    assert said[0].startswith("note: types were not checked: in tsconfig.json, tsc ")


def test_ci_checks_types_unasked_but_only_where_they_are_configured(empty):
    need("ty")
    empty.commit(PROJECT | {"a.py": "import os\n"})
    empty.git("checkout", "-qb", "topic")
    empty.commit(WRONG | {"a.py": "import os\n\nlen(1, 2, os)\n"})
    own_tsc(empty)
    report = json.loads(empty.editgate("check", "--ci", "--base", "main", "--format", "json").out)
    assert [finding["rule"] for finding in report["findings"]] == ["tsc/TS2322"]


def test_status_names_each_project_and_its_next_step(empty):
    def typed():
        rows = json.loads(empty.editgate("status", "--format", "json").out)["types"]
        return {row["name"]: (row["state"], row["fix"]) for row in rows}

    crate = {"core/Cargo.toml": '[package]\nname = "core"\n', "core/src/lib.rs": ""}
    web = {"web/tsconfig.json": "{}", "web/a.ts": "", "web/pnpm-lock.yaml": ""}
    web["web/package.json"] = '{"dependencies": {"zod": "4"}}'
    empty.commit(
        {f"app/{name}": text for name, text in PROJECT.items()}
        | web
        | crate
        | {"api/pyproject.toml": "[project]\n", "api/app.py": ""}
    )
    need("tsc")
    assert typed()["app/tsconfig.json"] == ("off", "editgate install pre-push")
    empty.editgate("install")
    assert typed() == {
        "app/tsconfig.json": ("on", None),
        "web/tsconfig.json": ("off", "cd web && pnpm install"),
        "core/Cargo.toml": ("off", "editgate install --trust-project"),
        "api": ("off", "touch api/ty.toml && git add api/ty.toml"),
    }
