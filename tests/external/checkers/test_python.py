"""ty, mypy and pyright, each the real program."""

import sys
import venv
from pathlib import Path

import pytest

from editgate.external.checkers import ty
from editgate.external.linters.trust import Site
from editgate.sources.origin import Origin
from editgate.system.places import cache_folder
from editgate.system.processes import Failure
from tests.support import brief, need, table, with_prelude

WORDS = 'def names() -> list[str]:\n    return ["a"]\n'
NUMBERS = "def names() -> list[int]:\n    return [1]\n"
USE = "from lib import names\n\nnames()[0].upper()\n"
CLASS = "class A: pass\n"
MEMBER = "def f(all: list[A]): all[0].x"
NO_ATTRIBUTE = {
    "ty": "ty/missing-attribute",
    "mypy": "mypy/attr-defined",
    "pyright": "pyright/reportAttributeAccessIssue",
}


@pytest.fixture(autouse=True)
def _no_active_environment(monkeypatch):
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "MYPYPATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=NO_ATTRIBUTE)
def checker(request):
    need(request.param)
    return request.param


def outcome(repo, *arguments):
    """The checkers' findings, and the reason for each project that was not checked."""
    report = repo.report("--types", *arguments)
    reasons = [file["reason"] for file in report["files"] if file["status"] == "unverified"]
    return brief(f for f in report["findings"] if "/" in f["rule"]) + reasons


def change(repo, before, after):
    repo.commit({".gitignore": ".venv\n"} | before)
    repo.stage(after)


def install(repo, files):
    venv.create(repo.path / ".venv", symlinks=sys.platform != "win32")
    packages = next(repo.path.glob(".venv/**/site-packages"))
    repo.write({str(packages / name): text for name, text in files.items()})


def trap(repo):
    """Code that leaves a mark when it runs, and the mark."""
    mark = repo.path.parent / "ran"
    return f"open({str(mark)!r}, 'w').close()\n", mark


@table(
    {
        "ty.toml": ("ty", "ty.toml", ""),
        "tool.ty": ("ty", "pyproject.toml", "[tool.ty]\n"),
        "mypy.ini": ("mypy", "mypy.ini", "[mypy]\n"),
        ".mypy.ini": ("mypy", ".mypy.ini", "[mypy]\npretty = True\n"),
        "setup.cfg": ("mypy", "setup.cfg", "[mypy]\n"),
        "tool.mypy": ("mypy", "pyproject.toml", "[tool.mypy]\n"),
        "pyrightconfig.json": ("pyright", "pyrightconfig.json", "// Defaults.\n{}\n"),
        "tool.pyright": ("pyright", "pyproject.toml", "[tool.pyright]\n"),
        "none": ("ty", "setup.cfg", "[metadata]\nname = app\n"),
        "none, but one is listed": ("mypy", ".editgate.toml", 'types = ["mypy"]\n'),
    }
)
def test_the_configured_checker_alone_finds_the_new_error(name, path, text, empty):
    need(name)
    before = {path: text, "lib.py": WORDS, "main.py": USE, "old.py": "(1).old\n"}
    change(empty, before, {"lib.py": NUMBERS})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[name]} main.py:3"]


@table(
    {
        "ty": ("ty", "[tool.ty.src]\ninclude = ['lib.py', 'main.py']\n"),
        "mypy": ("mypy", "[tool.mypy]\nfiles = ['lib.py', 'main.py']\n"),
        "pyright": ("pyright", "[tool.pyright]\ninclude = ['lib.py', 'main.py']\n"),
    }
)
def test_only_the_configured_files_are_checked(name, config, empty):
    need(name)
    before = {"pyproject.toml": config, "lib.py": WORDS, "main.py": USE, "other.py": USE}
    change(empty, before, {"lib.py": NUMBERS})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[name]} main.py:3"]


@table(
    {
        "a wrong annotation": ('x: int = ""', "invalid-assignment?"),
        "an attribute of a union": ("def f(x: int | None): x.real", "missing-union-attribute?"),
        "an operator on a union": ("def f(x: int | str): x + 1", "unsupported-operator?"),
        "a call of a union": ("def f(x: type[int] | str): x()", "not-callable?"),
        "a placeholder": ("def f(x: None): x.real", "missing-attribute?"),
        "setting an attribute": ("def f(): f.calls = 1", "missing-attribute?"),
        "an annotation": ('def f(x: "int.gone"): pass', "missing-attribute?"),
        "a caught error": ("try: (1).x\nexcept AttributeError: pass", "missing-attribute?"),
        "an expected error": ("def f(t):\n with t.raises(TypeError): len()", "missing-argument?"),
        "what the stubs omit": ("import http.client as c\nc._MAXHEADERS", "missing-attribute?"),
        "an abstract type": ("import typing as t\ndef f(x: t.Sized): x.pop", "missing-attribute?"),
        "a base class": (f"{CLASS}class B(A): x = 1\n{MEMBER}", "missing-attribute?"),
        "set from outside": (f"{CLASS}def g(a): a.x = 1\n{MEMBER}", "missing-attribute?"),
        "set by name": (f"{CLASS}def g(a, k): setattr(a, k, 1)\n{MEMBER}", "missing-attribute?"),
        "set through __dict__": (
            f"class A:\n def g(self, k): self.__dict__.update(k)\n{MEMBER}",
            "missing-attribute?",
        ),
        "set by an ancestor": (
            f"class B:\n def g(self, k): vars(self)[k] = 1\nclass A(B): pass\n{MEMBER}",
            "missing-attribute?",
        ),
        "a metaclass": (
            f"class M(type): pass\nclass A(metaclass=M): pass\n{MEMBER}",
            "missing-attribute?",
        ),
        "a library's base": (f"import cmd\nclass A(cmd.Cmd): pass\n{MEMBER}", "missing-attribute?"),
        "another name is set": (
            f"{CLASS}def g(a): setattr(a, 'y', 1)\n{MEMBER}",
            "missing-attribute",
        ),
        "another class sets by name": (
            f"{CLASS}class B:\n def g(self, k): setattr(self, k, 1)\n{MEMBER}",
            "missing-attribute",
        ),
        "a dataclass with a base": (
            f"import dataclasses as d\nclass B: pass\n@d.dataclass()\nclass A(B): pass\n{MEMBER}",
            "missing-attribute",
        ),
        "an operator on a class": (f"{CLASS}def f(a: A): a + 1", "unsupported-operator?"),
        "a bare Callable": (
            "import typing\ndef f(g: typing.Callable[[int], int]): g()",
            "missing-argument?",
        ),
        "a module that fills itself": ("import a\nglobals()\n(a,)[0].x", "missing-attribute?"),
        "a module of the project": ("import a\n(a,)[0].x", "missing-attribute"),
        "a class of the project": (f"{CLASS}{MEMBER}", "missing-attribute"),
        "a missing attribute": ("(1).x", "missing-attribute"),
        "a missing argument": ("len()", "missing-argument"),
        "not callable": ("def f(x: str): x()", "not-callable"),
        "an operator": ('1 + ""', "unsupported-operator"),
    }
)
def test_unconfigured_ty_blocks_only_what_fails_at_run_time(code, expected, empty):
    need("ty")
    change(empty, {"a.py": ""}, {"a.py": f"{code}\n"})
    assert [found.split()[0] for found in outcome(empty)] == [f"ty/{expected}"]


@table(
    {
        "ty": ("ty", "[tool.ty.src]\nexclude = ['tools']\n"),
        "mypy": ("mypy", "[tool.mypy]\nfiles = ['main.py']\n"),
        "pyright": ("pyright", "[tool.pyright]\ninclude = ['./*.py']\n"),
    }
)
def test_a_changed_file_that_is_left_out_is_named(name, config, empty):
    need(name)
    before = {"pyproject.toml": config, "lib.py": WORDS, "main.py": USE, "tools/idle.py": ""}
    change(empty, before, {"lib.py": f"{WORDS}x = 1\n", "tools/new.py": "x = 1\n"})
    assert outcome(empty) == [f"types were not checked: {name} leaves out tools/new.py"]


OVERRIDE = "[tool.mypy]\n[[tool.mypy.overrides]]\nignore_errors = true\nmodule = "
SECTION = "[mypy]\n[mypy-{}]\nignore_errors = True\n"


@table(
    {
        "TOML": ("pyproject.toml", f"{OVERRIDE}'old'", f"{OVERRIDE}['old', 'main']"),
        "INI": ("mypy.ini", SECTION.format("old"), SECTION.format("old,main")),
        "a comment": ("main.py", USE, f"{USE}# mypy: ignore-errors\n"),
    }
)
def test_a_new_ignore_errors_counts_from_the_next_change(path, old, new, empty):
    need("mypy")
    config = {"setup.cfg": SECTION.format("old")}
    before = config | {"lib.py": WORDS, "main.py": USE, "old.py": USE, path: old}
    change(empty, before, {"lib.py": NUMBERS, path: new})
    assert outcome(empty) == ["mypy/attr-defined main.py:3"]
    change(empty, {}, {"lib.py": NUMBERS.replace("int", "float")})
    assert outcome(empty) == []


@table(
    {
        "requirements": ("requirements.txt", "dep=={}\n"),
        "pyproject": ("pyproject.toml", "[project]\nname = 'a'\ndependencies = ['dep>={}']\n"),
        "a lock file": ("uv.lock", "version = 1\n[[package]]\nname = 'dep'\nversion = '{}'\n"),
    }
)
def test_errors_after_an_upgrade_are_not_taken_to_be_old(path, text, empty):
    need("ty")
    before = {"ty.toml": "", "a.py": "from dep import gone\n", path: text.format(1)}
    change(empty, before, {path: text.format(2)})
    install(empty, {"dep/__init__.py": "kept = 1\n"})
    [found] = outcome(empty)
    assert found.endswith("come from the change to dep")
    empty.stage({"a.py": "from dep import kept\n"})
    assert outcome(empty) == []


def test_configured_ty_blocks_every_error(empty):
    need("ty")
    change(empty, {"ty.toml": "", "a.py": ""}, {"a.py": 'x: int = ""\n'})
    assert outcome(empty) == ["ty/invalid-assignment a.py:1"]


@table({"new": (">=3.12", []), "old": (">=3.9", ["ty/missing-attribute a.py:2"])})
def test_ty_checks_for_the_python_that_the_project_requires(versions, expected, empty):
    need("ty")
    config = f"[project]\nname = 'a'\nrequires-python = '{versions}'\n[tool.ty]\n"
    change(empty, {"pyproject.toml": config}, {"a.py": "import itertools\nitertools.batched\n"})
    assert outcome(empty) == expected


@pytest.mark.parametrize("name", [".ignore", ".gitignore"])
def test_ty_heeds_the_trees_ignore_files_alone(name, empty):
    need("ty")
    Path(cache_folder(), ".git").mkdir(parents=True)
    Path(cache_folder(), ".gitignore").write_text("*\n")
    empty.commit({"ty.toml": "", "lib.py": WORDS, "main.py": USE, "old/main.py": USE})
    change(empty, {name: "old/\n"}, {"lib.py": NUMBERS})
    assert outcome(empty) == ["ty/missing-attribute main.py:3"]


def test_a_damaged_cache_is_built_again(checker, empty):
    change(empty, {"pyproject.toml": f"[tool.{checker}]\n"}, {"a.py": "x = 1\n"})
    assert outcome(empty) == []
    for file in Path(cache_folder()).rglob("*"):
        if file.is_file() and not file.is_symlink():
            file.write_bytes(b"\xff")
    empty.stage({"a.py": "(1).x\n"})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[checker]} a.py:1"]


def test_absent_modules_and_what_follows_from_them_only_warn(checker, empty):
    strict = {"ty": "", "mypy": "strict = true", "pyright": "typeCheckingMode = 'strict'"}
    before = {
        "pyproject.toml": f"[tool.{checker}]\n{strict[checker]}\n",
        ".gitignore": "_version.py\n",
        "app/__init__.py": "",
    }
    main = (
        "import not_installed\nfrom app import _version\nfrom also_absent import *\n\n"
        "class A(not_installed.Base): ...\n\n"
        "@not_installed.wrap\ndef f() -> int:\n    return _version.NUMBER + starred\n"
    )
    change(empty, before, {"app/main.py": main})
    found = outcome(empty)
    assert {line.split()[1] for line in found} >= {"app/main.py:1", "app/main.py:2"}
    assert [line for line in found if "? " not in line] == []


@pytest.mark.parametrize("how", ["pth", "hook", "copy"])
def test_the_projects_own_code_comes_from_the_judged_tree(checker, how, empty):
    before = {
        "pyproject.toml": f"[project]\nname = 'lib'\nversion = '1'\n[tool.{checker}]\n",
        "code/lib/__init__.py": WORDS,
        "code/lib/py.typed": "",
        "main.py": f"{USE}from dep import SIZE\nSIZE.upper()\n",
    }
    change(empty, before, {"code/lib/__init__.py": NUMBERS})
    empty.write({"code/lib/__init__.py": WORDS})
    source = empty.path / "code"
    own = {
        "pth": {"lib.pth": f"{source}\n"},
        "hook": {"__editable___lib_finder.py": f"MAPPING = {{'lib': {str(source / 'lib')!r}}}\n"},
        "copy": {"lib/__init__.py": WORDS, "lib/py.typed": ""},
    }[how]
    record = {"lib-1.dist-info/RECORD": "".join(f"{name},,\n" for name in own)}
    install(empty, own | record | {"dep/__init__.py": "SIZE: str\n", "dep/py.typed": ""})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[checker]} main.py:3"]


def test_an_old_result_is_dropped_when_packages_change(checker, empty):
    before = {"pyproject.toml": f"[tool.{checker}]\n", "a.py": "import dep\ndep.SIZE.upper()\n"}
    change(empty, before, {"b.py": "(1).x\n"})
    install(empty, {})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[checker]} b.py:1"]
    install(empty, {"dep/__init__.py": "SIZE: int = 1\n", "dep/py.typed": ""})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[checker]} b.py:1"]


def test_a_monorepo_runs_the_dependants_and_no_others(checker, empty):
    before = {
        "lib/pyproject.toml": f"[project]\nname = 'lib'\n[tool.{checker}]\n",
        "lib/src/lib/__init__.py": WORDS,
        "lib/src/lib/py.typed": "",
        "app/pyproject.toml": f"[project]\nname = 'app'\ndependencies = ['lib']\n[tool.{checker}]\n",
        "app/main.py": USE,
        "other/ty.toml": "refused = true\n",
        "other/main.py": USE,
    }
    change(empty, before, {"lib/src/lib/__init__.py": NUMBERS})
    assert outcome(empty) == [f"{NO_ATTRIBUTE[checker]} app/main.py:3"]


def test_unconfigured_ty_leaves_an_inner_project_to_its_own_checker(empty):
    need("ty"), need("mypy")
    change(empty, {"inner/mypy.ini": "[mypy]\n"}, {"a.py": "(1).x\n", "inner/b.py": "(1).x\n"})
    assert outcome(empty) == ["ty/missing-attribute a.py:1", "mypy/attr-defined inner/b.py:1"]


def test_mypy_copes_with_two_modules_of_one_name(empty):
    need("mypy")
    change(empty, {"mypy.ini": "[mypy]\n", "a/run.py": "", "b/run.py": ""}, {"b/run.py": "(1).x\n"})
    assert outcome(empty) == ["mypy/attr-defined b/run.py:1"]


@table(
    {
        "ty, a bad key": ("ty", {"ty.toml": "refused = true\n"}, "failed"),
        "ty, not TOML": ("ty", {"ty.toml": "[\n"}, "cannot read"),
        "ty, no files": ("ty", {"ty.toml": "src.include = ['gone']\n"}, "found no files"),
        "mypy, not INI": ("mypy", {"mypy.ini": "strict\n"}, "cannot read"),
        "mypy, no files": ("mypy", {"mypy.ini": "[mypy]\nfiles = gone\n"}, "failed"),
        "mypy, a fixture": ("mypy", {"mypy.ini": "[mypy]\n", "bad.py": "def (\n"}, "stopped at"),
        "pyright, not JSON": ("pyright", {"pyrightconfig.json": "{\n"}, "failed"),
        "pyright, no files": ("pyright", {"pyrightconfig.json": '{"include": ["gone"]}'}, "f"),
    }
)
def test_a_checker_that_checked_nothing_is_named(name, files, reason, empty):
    need(name)
    change(empty, files, {"a.py": "x = 1\n"})
    [found] = outcome(empty)
    assert found.startswith(f"types were not checked: {name} {reason}")


def test_another_persons_change_runs_none_of_the_projects_code(checker, empty):
    code, mark = trap(empty)
    script = f"#!{sys.executable}\n{code}"
    shadows = ("sitecustomize", "usercustomize", "apport_python_hook", "mypy/__init__", "json")
    config = {
        "ty": "environment.python = '.venv'",
        "mypy": "python_executable = '.venv/bin/python'",
        "pyright": "venvPath = '.'\nvenv = '.venv'",
    }
    before = {f"{name}.py": code for name in shadows}
    change(empty, before | {"pyproject.toml": f"[tool.{checker}]\n{config[checker]}\n"}, {})
    empty.commit({"a.py": "(1).x\n"})
    install(empty, {"hook.pth": f"import os; {code}", "sitecustomize.py": code})
    for name in ("python", checker):
        program = empty.path / ".venv" / "bin" / name
        program.unlink(missing_ok=True)
        empty.write({str(program): script})
        program.chmod(0o755)
    empty.git("add", "-f", ".venv")
    assert outcome(empty, "--range", "HEAD^..HEAD") == [f"{NO_ATTRIBUTE[checker]} a.py:1"]
    assert not mark.exists()


def test_mypys_plugins_run_only_when_trusted(empty):
    need("mypy")
    code, mark = trap(empty)
    plugin = f"from mypy.plugin import Plugin\n{code}def plugin(version): return Plugin\n"
    empty.commit(
        {"mypy.ini": "[mypy]\nplugins = own.py\nfiles = a.py\n", "own.py": plugin, "a.py": ""}
    )
    empty.commit({"a.py": "(1).x\n"})
    [found] = outcome(empty, "--range", "HEAD^..HEAD")
    assert "has plugins" in found
    assert not mark.exists()
    assert outcome(empty, "--range", "HEAD^..HEAD", "--trust-project") == [
        "mypy/attr-defined a.py:1"
    ]
    assert mark.exists()


def test_mypy_writes_no_report_and_installs_nothing(empty, tmp_path):
    need("mypy")
    out = tmp_path / "out"
    out.mkdir()
    keys = ("cache_dir", "junit_xml", "linecount_report", "timing_stats", "line_checking_stats")
    config = "".join(f"{key} = {out / key}\n" for key in keys)
    change(empty, {"mypy.ini": f"[mypy]\n{config}install_types = True\n"}, {"a.py": "(1).x\n"})
    assert outcome(empty) == ["mypy/attr-defined a.py:1"]
    assert list(out.iterdir()) == []


def test_a_pyright_wrapper_that_would_download_is_refused(empty):
    change(empty, {"pyrightconfig.json": "{}"}, {"a.py": "x = 1\n"})
    code, mark = trap(empty)
    install(empty, {"pyright/cli.py": ""})
    empty.write({".venv/bin/pyright": f"#!{sys.executable}\n{code}"})
    Path(empty.path, ".venv/bin/pyright").chmod(0o755)
    [found] = outcome(empty)
    assert "would download" in found
    assert not mark.exists()


def test_a_missing_ty_is_asked_for_by_its_own_name(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(Failure, match=r"is not installed \(pip install ty\)"):
        ty.CHECKER.find(Site(Origin(str(tmp_path), None)), "ty.toml")


ALL_THREE = {"pyproject.toml": "[tool.ty]\n[tool.mypy]\n[tool.pyright]\n", "lib.py": WORDS}


@table(
    {
        "on one line": (USE, "", [3]),
        "over several lines": (
            "from lib import names\n\n(\n    names()[0]\n    .upper()\n)\n",
            "",
            [4],
        ),
        "two faults": (f"{USE}names()[0].lower()\n", "", [3, 4]),
        "two checkers only warn": (USE, '[severity]\nty = "warning"\nmypy = "warning"\n', [3]),
    }
)
def test_a_fault_that_several_checkers_find_blocks_once(use, settings, lines, empty):
    need("pyright")
    change(empty, ALL_THREE | {"use.py": use, ".editgate.toml": settings}, {"lib.py": NUMBERS})
    found = empty.report("--types")["findings"]
    assert [(f["line"], f["severity"]) for f in found] == [(line, "error") for line in lines]


def test_the_help_has_the_checker_s_notes(checker, empty):
    code = "def f(all: list[float]) -> None: ...\nsome: list[int] = [1]\nf(some)\n"
    change(empty, {"pyproject.toml": f"[tool.{checker}]\n"}, {"a.py": code})
    said = "ty explain rule invalid-argument-type" if checker == "ty" else "invariant"
    assert said in empty.report("--types")["findings"][0]["help"]


def test_types_are_checked_where_links_cannot_be_made(checker, empty):
    empty.write({"source.txt": WORDS})
    (empty.path / "lib.py").symlink_to("source.txt")
    before = {"pyproject.toml": f"[tool.{checker}]\n", "use.py": USE, "source.txt": WORDS}
    change(empty, before, {"source.txt": NUMBERS, "use.py": f"{USE}\n"})
    env = with_prelude(empty, "def refuse(*_, **__): raise PermissionError\nos.symlink = refuse")
    assert empty.findings("--types", env=env) == [f"{NO_ATTRIBUTE[checker]} use.py:3"]


def test_mypy_does_not_check_an_untouched_module_again(empty):
    empty.commit({".gitignore": ".venv\n", "mypy.ini": "[mypy]\n", "lib.py": WORDS})
    install(empty, {})
    log = empty.path.parent / "log"
    env = empty.fake_program("mypy", f'exec "{need("mypy")}" "$@" 2> "{log}"')
    for ending in ("\n", "\n\n"):
        empty.stage({"use.py": USE + ending})
        assert empty.findings("--types", env=env) == []
    assert "Parsing ./use.py" in log.read_text()
    assert "Parsing ./lib.py" not in log.read_text()
