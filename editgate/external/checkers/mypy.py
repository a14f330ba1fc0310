"""mypy, with a copy of the project's configuration that runs and writes nothing."""

from __future__ import annotations

import ast
import io
import json
import os
import re
import shutil
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from itertools import zip_longest
from posixpath import basename
from typing import Any

from editgate.external.checkers import store
from editgate.external.checkers.python import suppressions
from editgate.external.checkers.python.ignore_errors import unsilenced
from editgate.external.checkers.python.installed import installed_for, tool
from editgate.external.checkers.python.projects import (
    Workspace,
    folder_of,
    is_config,
    reached,
    read_ini,
)
from editgate.external.checkers.python.view import QUIET_PYTHON, from_variable, view, write_beside
from editgate.external.checkers.spec import Checker, Project, Result, Tool, Workplace
from editgate.external.linters.spec import Diagnostic, as_help
from editgate.external.linters.trust import NEEDS_TRUST, TRUST_COMMAND, Site
from editgate.languages.python.environments import Installed
from editgate.model.change import Change
from editgate.model.tree import Tree
from editgate.records import NamedTuple
from editgate.sources.disk import DiskTree
from editgate.system.processes import Failure, Output

_CODES = suppressions.Codes(
    no_module={"import", "import-not-found", "import-untyped"},
    no_member={"attr-defined"},
    no_name={"name-defined"},
    unknown_type={
        "assert-type",
        "no-any-return",
        "no-any-unimported",
        "untyped-decorator",
        "unused-ignore",
    },
)
_MANUAL = "https://mypy.readthedocs.io/en/stable/_refs.html"
_NAME_CLASHES = ("Duplicate module named", "Source file found twice")
# mypy takes any field of its options from a configuration, documented or not, and `no_` inverts one.
_UNSAFE_WORDS = {"cache", "dump", "executable", "install", "junit", "pdb", "report", "stats"}
_UNSAFE_KEYS = {
    "bazel",
    "mypyc_annotation_file",
    "non_interactive",
    "output",
    "quickstart_file",
    "shadow_file",
    "skip_version_check",
    "verbosity",
}


class _Config(NamedTuple):
    options: dict[str, Any]
    """The top section, as the project wrote it."""
    name: str
    text: str
    """Of the harmless copy."""


def _config(tree: Tree, path: str) -> _Config:
    """Raises `ValueError`."""
    text = (tree.text(path) or "") if is_config(path) else "[mypy]"
    if basename(path) == "pyproject.toml":
        import tomli
        import tomli_w

        table = tomli.loads(text).get("tool", {}).get("mypy", {})
        options = dict(table)
        _disarm(table)
        return _Config(options, ".editgate-mypy.toml", tomli_w.dumps({"tool": {"mypy": table}}))
    parser = read_ini(text)
    options = dict(parser["mypy"] if parser.has_section("mypy") else {})
    for section in parser.values():
        _disarm(section)
    parser.write(copy := io.StringIO())
    return _Config(options, ".editgate-mypy.ini", copy.getvalue())


def _disarm(section: MutableMapping[str, Any]) -> None:
    for key in list(section):
        name = key.lower().replace("-", "_").removeprefix("no_")
        if name in _UNSAFE_KEYS or not _UNSAFE_WORDS.isdisjoint(name.split("_")):
            del section[key]


def _projects(change: Change, listed: bool) -> Iterator[Project]:
    for project in reached("mypy", change, listed):
        yield project._replace(unsilenced=list(unsilenced(change, project)))


def _installed(site: Site, path: str) -> Installed:
    python = None
    with suppress(ValueError, TypeError, AttributeError):
        python = _config(DiskTree(site.root), path).options.get("python_executable")
    return installed_for(site, path, python if isinstance(python, str) else None, guess=True)


def _find(site: Site, path: str) -> Tool:
    return tool("mypy", site, _installed(site, path), "pip install mypy")


def _setup(site: Site, tree: Tree, path: str) -> str:
    try:
        return TRUST_COMMAND * bool(_config(tree, path).options.get("plugins") and not site.trusted)
    except ValueError:
        return f"mend {path}"


def _check(place: Workplace, found: Tool, path: str) -> Result:
    folder = folder_of(path)
    try:
        config = _config(place.tree, path)
    except ValueError as error:
        raise Failure(f"cannot read its configuration ({error})") from None
    if config.options.get("plugins") and not place.site.trusted:
        # Without them, mypy finds errors in sound code.
        raise Failure(f"has plugins, which run {NEEDS_TRUST}")
    workspace = Workspace(place.tree)
    installed = _installed(place.site, path)
    stand_in = view(place, workspace, folder, installed)
    command = [found.program, "--output=json", "--no-error-summary", "--show-column-numbers"]
    command += ["--verbose"]  # Only its log says which files mypy checked.
    command += ["--config-file", write_beside(place, folder, config.name, config.text)]
    cache = os.path.join(place.scratch, store.digest([folder])[:12])
    command += ["--cache-dir", cache]
    command += ["--python-executable", stand_in.python]
    if installed.version and "python_version" not in config.options:
        command += ["--python-version", installed.version]
    if not any(config.options.get(key) for key in ("files", "packages", "modules")):
        command.append(".")
    roots = [os.path.join(place.folder, root) for root in workspace.roots(folder)]
    search = from_variable(place, "MYPYPATH")
    env = QUIET_PYTHON | {"MYPYPATH": os.pathsep.join(search), "MYPY_CACHE_DIR": ""}
    if config.options.get("plugins"):
        env["PYTHONPATH"] = os.pathsep.join([*from_variable(place, "PYTHONPATH"), *roots])
    _tell_writes_apart(place, workspace)
    output = place.run(command, folder, env)
    if (
        "Traceback (most recent call last)" in output.out + output.err
        or "INTERNAL ERROR" in output.err
    ):
        shutil.rmtree(cache, ignore_errors=True)  # A damaged cache makes mypy crash.
        output = place.run(command, folder, env)
    if output.status == 2 and any(sign in output.out + output.err for sign in _NAME_CLASHES):
        env["MYPYPATH"] = os.pathsep.join([*search, *roots])
        output = place.run([*command, "--explicit-package-bases"], folder, env)
    diagnostics = _read(place, folder, output)
    has_packages = bool(installed.folders)
    diagnostics = suppressions.suppress_absent_modules(
        diagnostics, _CODES, workspace, has_packages=has_packages
    )
    follows = config.options.get("follow_imports", "normal") == "normal"
    logged = {
        os.path.join(place.folder, folder, n) for n in _logged_files(output.err, follows=follows)
    }
    # Most belong to installed packages, and resolving each would take long.
    checked = [
        file for name in logged if name.startswith(place.folder) and (file := place.relative(name))
    ]
    return Result(
        diagnostics, checked=checked, skipped=workspace.skipped(path, checked) if checked else ()
    )


def _logged_files(log: str, *, follows: bool) -> Iterator[str]:
    """Those that mypy was given, and the imported ones if it reports their errors too."""
    for written in re.findall(r"Found source: +BuildSource\(path=(.*), module=", log):
        yield ast.literal_eval(written) or ""
    if follows:
        yield from re.findall(r"LOG: +Parsing (.*) \(", log)
        yield from re.findall(r"LOG: +Metadata fresh for \S+: file ([^\r\n]*)", log)


def _read(place: Workplace, folder: str, output: Output) -> list[Diagnostic]:
    items = [json.loads(line) for line in output.out.split("\n") if line.startswith("{")]
    diagnostics = [
        Diagnostic(
            place.relative(item["file"], folder) or "",
            max(item["line"], 1),
            max(item["column"], 0) + 1,
            item["code"] or "misc",
            item["message"],
            True,
            _help(item, following),
            item.get("end_line") or 0,
        )
        for item, following in zip_longest(items, items[1:])
        if item["severity"] == "error"
    ]
    if output.status == 2 and diagnostics:
        last = diagnostics[-1]
        raise Failure(f"stopped at {last.path or 'a package'}:{last.line} ({last.message})")
    if output.status not in (0, 1) or (output.status and not items):
        said = (line for line in output.stderr.splitlines() if not line.startswith(b"LOG:"))
        raise output._replace(stderr=b"\n".join(said)).failure()
    return [diagnostic for diagnostic in diagnostics if diagnostic.path]


def _help(error: dict[str, Any], following: dict[str, Any] | None) -> str:
    """mypy joins an error's notes to it, but for the one that points at a definition."""
    notes = [error["hint"] or ""]
    if following and following["severity"] == "note" and "defined here" in following["message"]:
        notes.append(f"{following['message']}: {following['file']}:{following['line']}")
    return as_help(*notes, f"see {_MANUAL}#code-{error['code'] or 'misc'}")


def _tell_writes_apart(place: Workplace, workspace: Workspace) -> None:
    """mypy trusts its cache for a file of the same size that was written in the same second."""
    record = os.path.join(place.scratch, "times.json")
    seen: dict[str, int] = {}
    with suppress(OSError, ValueError, TypeError), open(record, encoding="ascii") as file:
        seen = dict(json.load(file))
    for path in workspace.sources:
        full = os.path.join(place.folder, path)
        time, last = os.stat(full).st_mtime_ns, seen.get(path, 0)
        if time != last and time // 10**9 <= last // 10**9:
            time = last + 10**9
            os.utime(full, ns=(time, time))
        seen[path] = time
    with open(record, "w", encoding="ascii") as out:
        out.write(json.dumps({path: seen[path] for path in workspace.sources}))


CHECKER = Checker("mypy", _projects, _find, _check, _setup)
