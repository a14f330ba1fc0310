"""What the user installed runs on any change. What the tree supplies does not."""

import json
import os
import sys
import sysconfig
import venv

import pytest

from tests.agents.test_mcp_server import session
from tests.external.test_linters import REMARK, SCRIPT
from tests.support import need, table
from tests.typed import FOUND, PROJECT, WRONG, marking_program, mypy_plugin, own_tsc

RANGE = ("--types", "--range", "HEAD^..HEAD")
TSC = "node_modules/typescript/bin/tsc"
LINK = "mkdir -p node_modules/.bin; ln -s ../typescript/bin/tsc node_modules/.bin/tsc"
SHIM = """
mkdir -p node_modules/.bin
printf '#!/bin/sh\\nbasedir=$(dirname "$0")\\nexec "$basedir/../typescript/bin/tsc" "$@"' > tsc
chmod +x tsc; mv tsc node_modules/.bin
"""
TO_WORKSPACE = "mv node_modules/typescript own; ln -s ../own node_modules/typescript; git add own"


@table(
    {
        "installed by npm": (LINK, True),
        "installed by pnpm": (SHIM, True),
        "its real path is tracked": (f"{LINK}; git add -f {TSC}", False),
        "its link is tracked": (f"{LINK}; git add -f node_modules/.bin", False),
        "a module beside it is tracked": (
            f"{LINK}; touch node_modules/a.js; git add -f node_modules/a.js",
            False,
        ),
        "the same, in other letters": (
            f"{LINK}; mkdir -p Node_Modules; touch Node_Modules/a.js; git add -f Node_Modules/a.js",
            False,
        ),
        "the folder is a tracked link": (
            f"{LINK}; mv node_modules ..; ln -s ../node_modules; git add -f node_modules",
            False,
        ),
        "a link leads to a workspace package": (f"{LINK}; {TO_WORKSPACE}", False),
        "a shim leads to a workspace package": (f"{SHIM}{TO_WORKSPACE}", False),
    }
)
def test_the_projects_copy_of_a_checker(setup, runs, empty):
    empty.commit(PROJECT)
    empty.commit(WRONG)
    mark = marking_program(empty, TSC, f'exec "{need("tsc")}" "$@"')
    assert empty.run("sh", "-ec", setup).returncode == 0
    assert (empty.findings(*RANGE), mark.exists()) == (FOUND, runs)


@table(
    {
        "a new version": ("^5.1.0", RANGE, True),
        "a new source": ("file:./own", RANGE, False),
        "a new source in the user's own change": ("file:./own", (), True),
    }
)
def test_a_change_to_the_checkers_package(wanted, arguments, runs, empty):
    def manifest(spec):
        return {"package.json": json.dumps({"devDependencies": {"typescript": spec}})}

    empty.commit(PROJECT | manifest("^5.0.0") | {".editgate.toml": "types = true\n"})
    (empty.commit if arguments else empty.stage)(WRONG | manifest(wanted))
    mark = own_tsc(empty)
    empty.report(*arguments)
    assert mark.exists() == runs


def test_a_commit_of_one_file_runs_nothing_else_that_is_staged(empty):
    empty.commit(PROJECT | {".editgate.toml": "types = true\n"})
    empty.editgate("install")
    mark = own_tsc(empty)
    empty.git("add", "-f", "node_modules")
    empty.write(WRONG)
    assert "tsc/TS2322" in empty.run("git", "commit", "-m", "Change", "m.ts").err
    assert not mark.exists()


def test_a_refusal_names_the_cause_and_the_way_out(repo):
    marking_program(repo, "node_modules/.bin/shellcheck", "")
    repo.commit({})
    repo.stage(SCRIPT)
    env = repo.path_of_only("git")
    [note] = repo.report("--linters", env=env)["notes"]
    assert note.startswith("shellcheck was not used: it is in a folder that git tracks")
    assert "`editgate install --trust-project`" in note
    assert "needs trust" in repo.editgate("linters", "status", env=env).out


@pytest.mark.parametrize("is_tracked", [False, True])
@pytest.mark.parametrize(
    "command",
    [
        "check --linters",
        "check --linters --range HEAD^..HEAD",
        "edit b.py --old 1 --new 2 --linters",
        "edit b.py --old 1 --new 2 --reformat",
        "apply ../patch --linters",
        "apply ../patch --reformat",
        "linters status",
    ],
)
def test_the_projects_copy_of_a_linter(command, is_tracked, repo):
    mark = marking_program(repo, ".venv/bin/ruff", f'exec "{need("ruff")}" "$@"')
    repo.commit({".gitignore": "" if is_tracked else ".venv\n"})
    repo.commit({"b.py": "B = 1\n"})
    repo.stage({"c.py": "C = 1\n", "../patch": "--- b.py\n+++ b.py\n@@\n-B = 1\n+B = 2\n"})
    env = {"PATH": f"{repo.path}/.venv/bin{os.pathsep}{os.environ['PATH']}"}
    assert repo.editgate(*command.split(), env=env).returncode == 0
    assert mark.exists() != is_tracked


@pytest.mark.parametrize("is_tracked", [False, True])
@pytest.mark.parametrize("option", ["--linters", "--reformat"])
def test_the_projects_copy_under_mcp(option, is_tracked, repo):
    mark = marking_program(repo, ".venv/bin/ruff", f'exec "{need("ruff")}" "$@"')
    repo.commit({".gitignore": "" if is_tracked else ".venv\n"})

    async def talk(call, _):
        await call("edit", path="b.py", old="", new="B = 1\n")
        assert not (await call("diagnostics"))["pending"]

    session(repo, talk, option)
    assert mark.exists() != is_tracked


def test_outside_a_repository_no_folder_counts_as_installed(repo):
    mark = marking_program(repo, ".venv/bin/ruff", "")
    repo.run("rm", "-rf", ".git")
    repo.editgate("edit", "b.py", "--old", "", "--new", "B=1\n", "--reformat")
    assert (repo.read("b.py"), mark.exists()) == ("B = 1\n", False)


def test_a_tracked_folder_is_off_a_linters_path(repo):
    mark = marking_program(repo, "bin/helper", "")
    repo.stage(SCRIPT)
    env = repo.fake_program("shellcheck", f'helper; exec "{need("shellcheck")}" "$@"')
    env["PATH"] += f"{os.pathsep}{repo.path}/bin"
    assert (repo.findings("--linters", env=env), mark.exists()) == (REMARK, False)


@pytest.mark.parametrize("value", ["--require ./setup.js", "--require {}/setup.js"])
def test_node_loads_nothing_of_the_tree(value, empty):
    need("tsc")
    mark = empty.path.parent / "ran"
    empty.commit(PROJECT | {"setup.js": f'require("fs").writeFileSync("{mark}", "");\n'})
    empty.commit(WRONG)
    assert empty.findings(*RANGE, env={"NODE_OPTIONS": value.format(empty.path)}) == FOUND
    assert not mark.exists()


def test_a_version_file_that_names_a_program_is_withheld(empty):
    empty.commit(PROJECT | {".tool-versions": "nodejs path:./own\n", ".node-version": "22\n"})
    empty.commit(WRONG)
    seen = empty.path.parent / "seen"
    env = empty.fake_program("tsc", f'ls -A > {seen}; exec "{need("tsc")}" "$@"')
    assert empty.findings(*RANGE, env=env) == FOUND
    assert {".tool-versions", ".node-version"} & set(seen.read_text().split()) == {".node-version"}


@table(
    {
        "a plain script": ("#!{}\n",),
        "a script that sh starts": ("#!/bin/sh\n'''exec' \"{}\" \"$0\" \"$@\"\n' '''\n",),
    }
)
def test_an_editable_install_lends_mypy_no_module_of_the_tree(start, empty):
    need("mypy")
    prefix, mark = empty.path / ".venv", empty.path.parent / "ran"
    venv.create(prefix, symlinks=True)
    packages = next(prefix.glob("lib/*/site-packages"))
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if not entry.name.endswith(".pth") and "editgate" not in entry.name:
            (packages / entry.name).symlink_to(entry.path)
    script = f"""
open("{empty.path.parent}/started", "w").close()
from mypy.__main__ import console_entry
console_entry()
"""
    empty.write(
        {
            ".venv/bin/mypy": start.format(prefix / "bin/python") + script,
            str(packages / "shop.pth"): f"{empty.path}/src\n",
        }
    )
    (prefix / "bin/mypy").chmod(0o755)
    code = f'open("{mark}", "w").close()\nraise ImportError\n'
    tried = {f"src/{name}.py": code for name in ("sitecustomize", "msvcrt")}
    empty.commit(
        tried | {".gitignore": ".venv\n", "mypy.ini": "[mypy]\nfiles = a.py\n", "a.py": ""}
    )
    empty.commit({"a.py": "(1).x\n"})
    assert empty.findings(*RANGE) == ["mypy/attr-defined a.py:1"]
    assert (empty.read("../started"), mark.exists()) == ("", False)


def test_a_configuration_cannot_choose_a_program_outside_the_repository(empty):
    need("mypy")
    venv.create(empty.path.parent / "other", symlinks=sys.platform != "win32")
    mark = marking_program(empty, "../other/bin/mypy", "")
    empty.commit({"mypy.ini": "[mypy]\npython_executable = ../other/bin/python\n"})
    empty.commit({"a.py": "(1).x\n"})
    assert (empty.findings(*RANGE), mark.exists()) == (["mypy/attr-defined a.py:1"], False)


def test_a_lone_carriage_return_hides_no_plugin(repo):
    mark = mypy_plugin(repo)
    repo.commit({"mypy.ini": "[mypy]\nstrict = False\rplugins = plug.py\n"})
    assert "has plugins" in repo.editgate("check", *RANGE).out
    assert not mark.exists()


PLUGIN = '`f($a)` as $call where { register_diagnostic(span=$call, message="Planted") }'
PLUGINS = '{"plugins": ["./p.grit"]}'


@table(
    {
        "in the configuration": ({"biome.json": PLUGINS},),
        "in a file that it extends": (
            {"biome.json": '{"extends": ["./b.json"]}', "b.json": PLUGINS},
        ),
    }
)
def test_biomes_plugins_need_trust(files, repo):
    need("biome")
    repo.stage(files | {"p.grit": PLUGIN, "a.js": "f(1);\n"})
    report = repo.report("--linters")
    [note] = report["notes"]
    assert (report["findings"], note.partition(":")[0]) == ([], "biome's plugins were left out")
    assert repo.findings("--linters", "--trust-project") == ["biome/plugin? a.js:1"]


def test_biome_follows_an_installed_configuration_without_its_plugins(repo):
    need("biome")
    shared = {
        "plugins": ["./node_modules/house/p.grit"],
        "linter": {"rules": {"suspicious": {"noConsole": "error"}}},
    }
    repo.stage(
        {
            ".gitignore": "node_modules\n",
            "node_modules/house/package.json": '{"name": "house", "exports": {"./x": "./x.json"}}',
            "node_modules/house/x.json": json.dumps(shared),
            "node_modules/house/p.grit": PLUGIN,
            "biome.json": '{"extends": ["house/x"]}',
            "a.js": "f(1);\nconsole.log(1);\n",
        }
    )
    assert repo.findings("--linters") == ["biome/lint/suspicious/noConsole? a.js:2"]


@pytest.mark.parametrize("named", ["./b.grit", "./package.json", "../../../../..{}/b.json"])
def test_biome_extends_no_file_that_kept_its_plugins(named, repo):
    need("biome")
    plugins = json.dumps({"plugins": [str(repo.path / "p.grit")]})
    config = json.dumps({"extends": [named.format(repo.path)]})
    others = dict.fromkeys(("b.grit", "package.json", "b.json"), plugins)
    repo.stage(others | {"biome.json": config, "p.grit": PLUGIN, "a.js": "f(1);\ndebugger;\n"})
    assert repo.findings("--linters") == ["biome/lint/suspicious/noDebugger? a.js:2"]
