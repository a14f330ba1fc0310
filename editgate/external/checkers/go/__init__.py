"""Go: the compiler's errors block, and what `go vet`'s analysers say only warns."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from posixpath import basename, dirname, join

from editgate.external.checkers.go import generated
from editgate.external.checkers.go.output import (
    TIMELESS,
    Package,
    advice,
    by_package,
    errors_in,
    is_outdated,
    packages_in,
)
from editgate.external.checkers.spec import Checker, Project, Result, Tool, Workplace
from editgate.external.linters.spec import Diagnostic
from editgate.external.linters.trust import NEEDS_TRUST, Site
from editgate.languages.go.manifests import Manifests
from editgate.model.change import Change
from editgate.system.processes import Failure, Output

_INPUTS = (".go", ".s", ".c", ".h", "go.mod", "go.sum", "go.work", "modules.txt")
_SETTINGS = ("GOFLAGS", "GOOS", "GOARCH", "GOROOT", "GOEXPERIMENT", "CGO_ENABLED")
_OFFLINE = {
    "GO111MODULE": "on",
    "GOPROXY": "off",
    "GONOPROXY": "none",  # Or private modules would be fetched directly.
    "GOSUMDB": "off",
    "GOVCS": "*:off",
    "GOTOOLCHAIN": "local",
}
_CYCLE = "move what the packages share into one that imports neither"
_FIELDS = (
    "-json=ImportPath,Dir,Standard,DepOnly,ForTest,Export,Error,GoFiles,CgoFiles,Deps,"
    "EmbedPatterns,TestEmbedPatterns,XTestEmbedPatterns,"
    "EmbedFiles,TestEmbedFiles,XTestEmbedFiles"  # Unless asked for, they are not looked for.
)


def _projects(change: Change, _listed: bool) -> Iterator[Project]:
    # Any file that goes may have been embedded.
    edits = [e for e in change.edits if e.path.endswith(_INPUTS) or e.deleted or e.renamed]
    if not edits:
        return
    paths = {path for edit in edits for path in (edit.path, edit.before.path)}
    old_paths = {edit.path: edit.before.path for edit in edits}
    manifests = Manifests(change.after)
    touched = set(map(manifests.root, paths)) - {None}
    for path in sorted(change.after.listing(("go.mod",))):
        root = dirname(path)
        if basename(path) != "go.mod" or _is_fixture(root):
            continue
        if touched & set(manifests.modules(root).values()) or manifests.work_file(root) in paths:
            old = old_paths.get(path, path)
            yield Project(path, old if change.before.kind(old) == "file" else None)


def _is_fixture(path: str) -> bool:
    return any(part == "testdata" or part.startswith(("_", ".")) for part in path.split("/"))


def _find(site: Site, _path: str) -> Tool:
    program = site.find("go")
    if program is None:
        raise Failure("is not installed")
    return Tool(program, [f"{name}={os.environ.get(name, '')}" for name in _SETTINGS])


class _Go:
    def __init__(self, place: Workplace, program: str, root: str) -> None:
        self._place = place
        self._program = program
        self._root = root
        self._supplied: set[str] = set()
        self._manifests = Manifests(place.tree)
        work = self._manifests.work_file(root)
        is_member = work and root in self._manifests.workspace(root)
        self._env = _OFFLINE | {
            "GOWORK": os.path.join(place.folder, work) if work and is_member else "off",
            "PWD": os.path.normpath(os.path.join(place.folder, root)),
        }
        if not place.site.trusted:
            self._env["CGO_ENABLED"] = "0"
        # The other flags could run a program, or change what is printed.
        flags = self._run("env", "GOFLAGS").out.split()
        kept = [flag for flag in flags if flag.lstrip("-").startswith(("tags=", "mod="))]
        self._env["GOFLAGS"] = " ".join(["-buildvcs=false", *kept])

    def check(self) -> Result:
        packages = self._load()
        diagnostics = [self._load_error(package) for package in packages if package.error]
        own = [p for p in packages if p.files and p.is_wanted]
        # Without its cgo files a package lacks names, and sound code would seem wrong.
        unsure = {p.name for p in packages if p.error or self._is_without_cgo(p)}
        uncertain = {p.name for p in packages if unsure.intersection((p.name, *p.needs))}
        output, built = self._list("-export", "-gcflags=-e")
        reports = by_package([output.err, *(p.error for p in built)])
        reports = {name: report for name, report in reports.items() if name not in uncertain}
        sound = {p.name for p in built if p.is_built} - uncertain
        judged = set(sound)
        for name, report in reports.items():
            errors = self._errors(report)
            diagnostics += errors
            if errors and all(error.fatal and error.code != "syntax" for error in errors):
                judged.add(name)
        unchecked = sorted({file for p in own if p.name not in judged for file in p.files})
        if unchecked and not diagnostics:
            if uncertain and not reports:
                raise Failure(f"needs a C compiler for cgo, which runs {NEEDS_TRUST}")
            reason = next(iter(reports.values()), output.err)
            raise Output(output.status, b"", reason.encode()).failure()
        diagnostics += self._advice(own, sound)
        read = {file for p in own for file in p.files} | {error.path for error in diagnostics}
        skipped = [path for path in self._sources() if path not in read]
        return Result(list(dict.fromkeys(diagnostics)), unchecked, sorted(read), skipped)

    def _sources(self) -> Iterator[str]:
        """The module's own files, whatever system or build tag they are for."""
        tree = self._place.tree
        for path in tree.listing((".go",)):
            inner = path.removeprefix(self._root).lstrip("/")
            is_own = self._manifests.root(path) == self._root and tree.kind(path) == "file"
            if is_own and not _is_fixture(inner) and not inner.startswith("vendor/"):
                yield path

    def _errors(self, report: str) -> list[Diagnostic]:
        errors = self._placed(errors_in(report))
        if stale := next((error for error in errors if error.path in self._supplied), None):
            raise Failure(f"stopped at {stale.path}, which is generated ({stale.message})")
        return [error._replace(fatal=not self._is_uncertain(error, report)) for error in errors]

    def _advice(self, own: Sequence[Package], sound: set[str]) -> list[Diagnostic]:
        """The analysers say nothing of a package that does not compile."""
        broken = {p.tested for p in own if p.name not in sound}
        names = sorted({p.tested for p in own} - broken)
        if not names:
            return []
        output = self._run("vet", "-json", *(names if broken else ["./..."]))
        return self._placed(advice(output))

    def _load(self) -> list[Package]:
        """Lists the packages, again each time that it finds one to lack a git-ignored file."""
        while True:
            # Nothing is compiled here. It only shows which files use cgo.
            _, packages = self._list(
                "-deps", env={} if self._place.site.trusted else {"CGO_ENABLED": "1"}
            )
            supplied = [
                generated.supply(self._place, folder, package.embeds)
                for package in packages
                if (folder := self._folder(package)) is not None
            ]
            if not any(supplied):
                return packages
            self._supplied.update(*supplied)

    def _folder(self, package: Package) -> str | None:
        """Also of a package that the tree should hold and does not."""
        if package.folder is not None or not package.error:
            return package.folder
        name, root = self._manifests.provider(package.name, join(self._root, "go.mod")) or (
            "",
            None,
        )
        return None if root is None else join(root, package.name[len(name) + 1 :]).rstrip("/")

    def _load_error(self, package: Package) -> Diagnostic:
        reason = package.error.partition("\n")[0]
        folder = self._folder(package)
        if folder is None:
            raise Failure(f"could not load {package.name}, and downloads nothing ({reason})")
        if not package.files and generated.may_be_absent(self._place.tree, folder):
            raise Failure(f"could not load {package.name}, which may be generated ({reason})")
        found = self._placed(errors_in(f"{package.position}: {reason}"))
        if found:
            return found[0]._replace(code="load")
        if found := self._placed(errors_in(package.error.lstrip())):
            return found[0]._replace(code="load")
        if package.files and reason.startswith("import cycle"):
            return Diagnostic(package.files[0], 1, 1, "import-cycle", reason, True, _CYCLE)
        raise Failure(f"could not load {package.name} ({reason})")

    def _is_without_cgo(self, package: Package) -> bool:
        return package.uses_cgo and not self._place.site.trusted

    def _is_uncertain(self, error: Diagnostic, report: str) -> bool:
        if is_outdated(report) and error.code not in TIMELESS:
            return True
        return error.code == "undefined" and generated.may_be_absent(
            self._place.tree, dirname(error.path)
        )

    def _list(
        self, *options: str, env: dict[str, str] | None = None
    ) -> tuple[Output, list[Package]]:
        output = self._run("list", "-e", "-test", _FIELDS, *options, "./...", env=env)
        packages = packages_in(output.out, self._place.relative)
        if output.status and not packages:
            raise output.failure()
        return output, packages

    def _run(self, *arguments: str, env: dict[str, str] | None = None) -> Output:
        return self._place.run([self._program, *arguments], self._root, self._env | (env or {}))

    def _placed(self, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        paths = (self._place.relative(diagnostic.path, self._root) for diagnostic in diagnostics)
        return [r._replace(path=path) for r, path in zip(diagnostics, paths, strict=True) if path]


def _check(place: Workplace, tool: Tool, path: str) -> Result:
    return _Go(place, tool.program, dirname(path)).check()


CHECKER = Checker("go", _projects, _find, _check)
