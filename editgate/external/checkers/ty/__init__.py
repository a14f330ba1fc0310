"""ty, which is also the checker for a Python project that configures none."""

from __future__ import annotations

import json
import os
import re
from functools import partial
from posixpath import basename, join, relpath
from typing import Any

from editgate.external.checkers.python import suppressions
from editgate.external.checkers.python.installed import installed_for, tool
from editgate.external.checkers.python.projects import Workspace, folder_of, is_config, reached
from editgate.external.checkers.python.view import QUIET_PYTHON, view, write_beside
from editgate.external.checkers.spec import Checker, Result, Tool, Workplace
from editgate.external.checkers.ty.run_time import judged
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import Site
from editgate.languages.python.environments import Installed
from editgate.languages.python.manifests import Manifests
from editgate.model.documents import dig
from editgate.model.tree import Tree
from editgate.sources.disk import DiskTree
from editgate.system.processes import Failure, Output

# Only its log says which files ty checked.
_ENVIRONMENT = QUIET_PYTHON | {"TY_UV": "0", "TY_LOG": "warn,ty_python_semantic::types=debug"}
_OLDEST_PYTHON = 7  # ty refuses any version before 3.7.
_CODES = suppressions.Codes(
    no_module={"import-not-found"},
    no_member={"missing-module-member", "missing-attribute"},
    no_name={"unresolved-reference"},
    unknown_type={"unused-ignore-comment", "unused-type-ignore-comment", "type-assertion-failure"},
)


def _settings(tree: Tree, path: str) -> dict[str, Any]:
    document = Manifests(tree).toml(path) if is_config(path) else {}
    table = dig(document, "tool", "ty") if basename(path) == "pyproject.toml" else document
    return table if isinstance(table, dict) else {}


def _installed(site: Site, path: str) -> Installed:
    python = dig(_settings(DiskTree(site.root), path), "environment", "python")
    configured = python if isinstance(python, str) else None
    return installed_for(site, path, configured, guess=is_config(path))


def _find(site: Site, path: str) -> Tool:
    return tool("ty", site, _installed(site, path), "pip install ty")


def _check(place: Workplace, found: Tool, path: str) -> Result:
    folder = folder_of(path)
    workspace = Workspace(place.tree)
    installed = _installed(place.site, path)
    command = [found.program, "check", "--exit-zero", "--no-progress"]
    command += ["--python", view(place, workspace, folder, installed).prefix]
    command += ["--config-file", _config(place, path, installed)]
    if not is_config(path):
        inner = (f for f in workspace.folders if f != folder and workspace.owner(f) == folder)
        command += [f"--exclude=./{_escaped(relpath(f, folder or '.'))}/" for f in inner]
    output = _run(place, [*command, "--output-format=gitlab"], folder)
    if "No python files found" in output.err:
        raise Failure("found no files to check")
    diagnostics = [_remark(place, folder, item) for item in json.loads(output.stdout)]
    if any(diagnostic.code == "panic" for diagnostic in diagnostics):
        raise Failure("crashed on a file")
    diagnostics = [diagnostic for diagnostic in diagnostics if diagnostic.path]
    if not is_config(path):
        diagnostics = judged(diagnostics, workspace, partial(_in_full, place, command, folder))
    has_packages = bool(installed.folders)
    diagnostics = suppressions.suppress_absent_modules(
        diagnostics, _CODES, workspace, has_packages=has_packages
    )
    logged = re.findall(r"Checking file '(.*)'", output.err)
    checked = [file for name in logged if (file := place.relative(name, folder))]
    return Result(
        diagnostics, checked=checked, skipped=workspace.skipped(path, checked) if logged else ()
    )


def _in_full(place: Workplace, command: list[str], folder: str, paths: list[str]) -> str:
    files = [relpath(path, folder or ".") for path in paths]
    return _run(place, [*command, "--output-format=full", "--", *files], folder).out


def _run(place: Workplace, command: list[str], folder: str) -> Output:
    # With this folder, ty heeds the tree's `.gitignore` files and none above the cache.
    marker = os.path.join(place.folder, ".git")
    os.mkdir(marker)
    try:
        output = place.run(command, folder, _ENVIRONMENT)
    finally:
        os.rmdir(marker)
    if output.status:
        raise output.failure()
    return output


def _config(place: Workplace, path: str, installed: Installed) -> str:
    """The project's settings, but for the package manager, which ty would run."""
    import tomli
    import tomli_w

    if basename(path) == "ty.toml":
        try:
            tomli.loads(place.tree.text(path) or "")
        except ValueError as error:
            raise Failure(f"cannot read its configuration ({error})") from None
    settings = _settings(place.tree, path)
    settings.pop("project-manager", None)
    folder = folder_of(path)
    version = installed.version
    manifests, pyproject = Manifests(place.tree), join(folder, "pyproject.toml")
    # Given a configuration file, ty does not read `requires-python` itself.
    if dig(manifests.toml(pyproject), "project", "requires-python"):
        if (minor := manifests.oldest_python(pyproject)) is not None:
            version = f"3.{max(minor, _OLDEST_PYTHON)}"
    if version:
        settings.setdefault("environment", {}).setdefault("python-version", version)
    return write_beside(place, folder, ".editgate-ty.toml", tomli_w.dumps(settings))


def _escaped(path: str) -> str:
    return re.sub(r"[^\w/.-]", lambda found: f"\\{found[0]}", path)


def _remark(place: Workplace, folder: str, item: dict[str, Any]) -> Diagnostic:
    location, code = item.get("location") or {}, item["check_name"]
    start = dig(location, "positions", "begin") or {}
    return Diagnostic(
        place.relative(location.get("path", ""), folder) or "",
        start.get("line", 1),
        start.get("column", 1),
        code,
        item["description"].removeprefix(f"{code}: "),
        item["severity"] not in ("info", "minor"),
        "" if code == "invalid-syntax" else f"`ty explain rule {code}` says more",
        (dig(location, "positions", "end") or {}).get("line", 0),
    )


CHECKER = Checker("ty", partial(reached, "ty"), _find, _check)
