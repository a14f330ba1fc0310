"""Finds tsc or a checker that is built on it, and checks one project with it."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from posixpath import join
from shlex import quote

from editgate.external.checkers import store
from editgate.external.checkers.spec import Result, Tool, Workplace
from editgate.external.checkers.tsc import (
    declarations,
    frameworks,
    incremental,
    installed,
    output,
    reach,
)
from editgate.external.checkers.tsc.output import Report
from editgate.external.checkers.tsc.suppressions import Suppressions
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import NEEDS_TRUST, Site
from editgate.languages.javascript.packages import Packages
from editgate.languages.javascript.tsconfig import Configs
from editgate.model.tree import Tree, folders_above
from editgate.records import NamedTuple
from editgate.sources.disk import DiskTree
from editgate.system.processes import Failure
from editgate.system.programs import find_program

_OLDEST = 5
_MANAGERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun"}
_CHECK = ("--noEmit", "--emitDeclarationOnly", "false", "--explainFiles")
# With this option, a kept record would hide errors two imports away.
_HASTY = "assumeChangesOnlyAffectDirectDependencies"
# The parser's few codes among those of the type checker.
_PARSER_CODES = {2427, 2457, 2657, 2754, 2809, 2819, 2880}
# A file that the configuration names is absent, as a generated or installed one may be.
_ABSENT = {"TS5083", "TS6053", "TS18003", "TS2688"}


class Dialect(NamedTuple):
    """tsc, or a checker that gives its errors for a framework's components too."""

    name: str
    run: Callable[[Workplace, Tool, Configs, str], tuple[Report, bool]]
    """Checks one project, and also says whether it stopped before it looked at types."""
    needs_trust: bool = False

    @property
    def components(self) -> tuple[str, ...]:
        return reach.READERS.get(self.name, ())


def setup(dialect: Dialect, site: Site, tree: Tree, path: str) -> str:
    folders = list(folders_above(path))
    locks = ((join(folder, lock), tool) for folder in folders for lock, tool in _MANAGERS.items())
    manager = next((tool for lock, tool in locks if tree.kind(lock)), "npm")
    modules = [os.path.join(site.root, folder, "node_modules") for folder in folders]
    if Packages(tree).dependencies(path) and not any(map(os.path.isdir, modules)):
        command = f"{manager} install"
    elif find_program(dialect.name, [*(f"{m}/.bin" for m in modules), *os.get_exec_path()]):
        return ""
    else:
        command = f"{manager} add -D {'typescript' if dialect.name == 'tsc' else dialect.name}"
    home = next((f for f in folders if tree.kind(join(f, "package.json"))), "")
    return f"cd {quote(home)} && {command}" if home else command


def find(dialect: Dialect, site: Site, path: str) -> Tool:
    folders = list(folders_above(path))
    program = site.find(
        dialect.name, first=[os.path.join(f, "node_modules", ".bin") for f in folders]
    )
    if program is None:
        raise Failure("is not installed")
    if dialect.needs_trust and not site.trusted:
        raise Failure(f"loads the project's code, so it runs {NEEDS_TRUST}")
    generated = list(frameworks.state(site.root, folders))
    members = Packages(DiskTree(site.root)).members
    folders += [member for folder in folders for member in members(folder)]
    manifest = os.path.join(os.path.dirname(os.path.realpath(program)), "..", "package.json")
    return Tool(program, [manifest, *generated, *installed.state(site.root, folders)])


def check(
    dialect: Dialect, place: Workplace, tool: Tool, path: str, variant: str = ""
) -> tuple[Result, list[str]]:
    """Also gives the tree's files that tsc read. Both are kept until a tree is laid out anew."""
    shelf = os.path.join(place.folder, ".git")  # No tree holds this name.
    kept = os.path.join(shelf, store.digest([dialect.name, path, variant]))
    if not os.path.exists(kept):
        try:
            text = json.dumps(_check(dialect, place, tool, path), default=list)
        except Failure as failure:  # Or each job would wait for the same time-out.
            text = json.dumps(str(failure))
        os.makedirs(shelf, exist_ok=True)
        with open(kept, "w", encoding="ascii") as out:
            out.write(text)
    with open(kept, encoding="ascii") as file:
        answer = json.load(file)
    if isinstance(answer, str):
        raise Failure(answer)
    (errors, cut_short, *_), files = answer
    return Result([Diagnostic(*fields) for fields in errors], cut_short), files


def compile_project(
    place: Workplace, tool: Tool, configs: Configs, path: str
) -> tuple[Report, bool]:
    config = configs.at(path)
    _require_version(place, tool.program)
    hasty = [f"--{_HASTY}", "false"] if config.option(_HASTY) else []
    with declarations.built(place, tool.program, configs, path):
        with incremental.record(place, tool, config) as record:
            report = output.run(place, tool.program, path, [*_CHECK, *hasty], record)
        return report, _has_stopped(place, tool.program, path, report.errors)


def _check(dialect: Dialect, place: Workplace, tool: Tool, path: str) -> tuple[Result, list[str]]:
    if not place.tree.kind(path):
        raise Failure("found no tsconfig.json for the changed TypeScript files")
    packages = Packages(place.tree)
    config = Configs(place.tree, packages).at(path)
    installed.lend(place, packages)
    installed.stand_in_for_next(place, config)
    frameworks.lend(place, config)
    parts = frameworks.generated(config) if reach.lists_only(config) else []
    if parts and frameworks.is_absent(place, parts[0]):
        del parts[1:]  # Their stand-ins are all alike.
    configs = Configs(place.tree, packages)  # It now sees what was lent.
    answers = [_check_part(dialect, place, tool, configs, part) for part in parts or [path]]
    errors = dict.fromkeys(error for result, _ in answers for error in result.diagnostics)
    stopped = [folder for result, _ in answers for folder in result.cut_short]
    return Result(list(errors), stopped), [file for _, files in answers for file in files]


def _check_part(
    dialect: Dialect, place: Workplace, tool: Tool, configs: Configs, path: str
) -> tuple[Result, list[str]]:
    config = configs.at(path)
    if config.option("noCheck"):
        raise Failure("is told to check nothing by the option noCheck")
    report, stopped = dialect.run(place, tool, configs, path)
    if stopped and frameworks.folder_of(path):  # Its own errors have no place in the tree.
        raise Failure(f"stopped early in {path} ({report.errors[0].message})")
    errors = []
    for error in report.errors:
        inside = place.relative(error.path) if error.path else None
        if inside is not None:
            errors.append(error._replace(path=inside))
        elif stopped:
            errors.append(error._replace(path=path, line=1, column=1, fatal=False))
    if stopped:
        # Another version than the project's may not know its options, or its syntax.
        is_foreign = "typescript" in configs.packages.dependencies(
            path
        ) and not tool.program.startswith(place.site.root)
        errors = [e._replace(fatal=False) if is_foreign or e.code in _ABSENT else e for e in errors]
    errors = Suppressions(place, configs, config, dialect.components).apply(errors, report)
    read = (place.relative(file) for file in report.importers if "node_modules/" not in file)
    return Result(errors, [""] if stopped else []), [f for f in read if f and place.tree.kind(f)]


def _require_version(place: Workplace, program: str) -> None:
    manifest = os.path.join(os.path.dirname(os.path.realpath(program)), "..")
    package = Packages(DiskTree(os.path.normpath(manifest))).at("")
    if package and package.name == "typescript":
        version = str(package.manifest.get("version"))
    else:
        answer = place.run([program, "--version"])
        if answer.status or not answer.out.startswith("Version "):
            raise answer.failure()
        version = answer.out.split()[1]
    if int(version.partition(".")[0]) < _OLDEST:
        raise Failure(f"is version {version}, and {_OLDEST} or later is needed")


def _has_stopped(place: Workplace, program: str, path: str, errors: list[Diagnostic]) -> bool:
    """After an error of syntax or configuration, tsc looks at no types."""
    if any(not error.path or error.path.endswith(".json") for error in errors):
        return True
    codes = {int(error.code.removeprefix("TS")) for error in errors}
    if not codes or any(2000 <= code < 8000 for code in codes - _PARSER_CODES):
        return False
    # The checker shares the parser's range of codes, and this option runs the parser alone.
    return bool(output.run(place, program, path, ["--listFilesOnly"]).errors)
