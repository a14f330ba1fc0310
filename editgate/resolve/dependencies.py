"""Packages that are imported and not declared, or declared and not locked, and were not so before."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator

from editgate.ecosystems.spec import Gap, Manifest, Requirement, Undeclared, Unlocked
from editgate.index.symbols import Import, Reference
from editgate.model.change import finding
from editgate.model.report import Cause, Finding
from editgate.model.source import Source
from editgate.resolve.baseline import Baseline
from editgate.resolve.resolver import TreeResolver

RULE = "missing-dependency"


class Dependencies:
    def __init__(self, baseline: Baseline) -> None:
        self._baseline = baseline
        self._before = baseline.before
        self._after = baseline.after
        self._precedents: dict[str, bool] = {}

    def of_new_imports(
        self, code: Source, imports: Iterable[tuple[Import, Reference, Undeclared]]
    ) -> Iterator[Finding]:
        for item, reference, lack in imports:
            if not self._has_precedent(item, lack):
                yield self._of_import(code, item, reference, lack)

    def of_manifests(self, paths: Collection[str]) -> Iterator[Finding]:
        """`paths` are the manifests and lock files that the change edits."""
        before, after = self._before.ecosystem, self._after.ecosystem
        importers: set[str] = set()
        manifests: set[str] = set()
        for path in paths:
            manifests.update(after.locked_by(path))
            if now := after.manifest(path):
                was = before.manifest(path) or Manifest(set(), set())
                if lost := {package.name for package in was.importable - now.importable}:
                    importers.update(after.importers(lost, path))
                if now.required - was.required:
                    manifests.add(path)
        self._after.expect(sorted(importers), bodies=True)
        for importer in sorted(importers):
            yield from self._left_behind(importer)
        for manifest in sorted({*manifests, *paths}):
            unlocked = list(self._newly_unlocked(manifest)) if manifest in manifests else []
            yield from unlocked or self._newly_stale(manifest)

    def _newly_stale(self, manifest: str) -> Iterator[Finding]:
        """Only a lock file that stayed as it was counts, since a later tool may hash in a new way."""
        before, after = self._before.ecosystem, self._after.ecosystem
        lock, edit = before.hashed_in(manifest), self._baseline.edit_of(manifest)
        if not (lock and edit and edit.hunks) or after.hashed_in(manifest) != "":
            return
        how = after.unlocked(manifest, lock, Requirement(""), Gap())
        if how and before.lock_text(lock) == after.lock_text(lock):
            line = max(1, min(edit.hunks[0].after.start, len(edit.after.lines)))
            message = f"the declared dependencies changed, but {lock} did not"
            yield finding(
                RULE,
                edit.after,
                (line, 1),
                message,
                how.help,
                severity=how.severity,
                cause=edit.cause(line),
                subject=lock,
            )

    def _newly_unlocked(self, manifest: str) -> Iterator[Finding]:
        ecosystem = self._after.ecosystem
        locks = ecosystem.locks(manifest)
        if not any(map(self._before.tree.kind, locks)):
            return
        gaps = {lock: ecosystem.gaps(manifest, lock) or {} for lock in locks}
        reported: set[Requirement] = set()
        for lock in locks:
            for wanted, gap in self._new_gaps(manifest, lock, gaps[lock]):
                if wanted in reported or not (
                    how := ecosystem.unlocked(manifest, lock, wanted, gap)
                ):
                    continue
                reported.add(wanted)
                # Of several lock files, the one that is used may be the one that was updated.
                if not all(wanted in other for other in gaps.values()):
                    how = how._replace(severity="warning")
                yield from self._of_lock(manifest, lock, wanted.name, how)

    def _new_gaps(
        self, manifest: str, lock: str, gaps: dict[Requirement, Gap]
    ) -> list[tuple[Requirement, Gap]]:
        """A lock file that was stale already is not kept up, so its falling further behind is no news."""
        existed = gaps and self._before.tree.kind(lock)
        old = self._before.ecosystem.gaps(manifest, lock) if existed else None
        if old is None:
            return []
        had = set(old.values())
        was_stale = any(gap.is_stale for gap in had)
        return [
            (wanted, gap)
            for wanted, gap in sorted(gaps.items())
            if gap not in had and not (gap.is_stale and was_stale)
        ]

    def _left_behind(self, path: str) -> Iterator[Finding]:
        module = self._after.index(path)
        if module is None:
            return
        old_path = self._baseline.old_path(path)
        for item, reference in module.needed_imports().items():
            lack = self._after.undeclared(item, path)
            if lack and not self._before.undeclared(item, old_path):
                if code := self._after.files.code(path):
                    yield self._of_import(code, item, reference, lack)

    def _has_precedent(self, item: Import, lack: Undeclared) -> bool:
        """A package that the tree already counted on is installed in a way that cannot be seen."""
        if lack.package not in self._precedents:
            words = re.findall(r"\w+", item.module)
            shared = [word for word in words if word in lack.package] or words[:1]
            word = [max(shared, key=len)] if shared else []
            self._precedents[lack.package] = any(
                lack.package in _undeclared_in(self._before, path)
                for path in self._before.mentioning(word)
            )
        return self._precedents[lack.package]

    def _of_import(
        self, code: Source, item: Import, reference: Reference, lack: Undeclared
    ) -> Finding:
        at = code.place(reference.at)
        removal = self._line_naming(lack.manifest, lack.package)
        edit = self._baseline.edit_of(code.path)
        written = edit.cause(at[0]) if edit and edit.after.lines is code.lines else None
        if removal:
            message = f"`{lack.package}` was removed from {lack.manifest} but is still imported"
            help = "declare it again, or remove this import"
        else:
            message = f"`{lack.package}` is imported but not declared in {lack.manifest}"
            help = "check that a package of this name exists and declare it, or remove this import"
        return finding(
            RULE,
            code,
            at,
            f"{message}; {lack.why}" if lack.why else message,
            help,
            severity=lack.severity,
            cause=removal or written,
            width=len(item.module),
            label="imported here",
            subject=lack.package,
        )

    def _of_lock(self, manifest: str, lock: str, package: str, how: Unlocked) -> Iterator[Finding]:
        edit = self._baseline.edit_of(manifest)
        if source := self._after.files.source(manifest):
            yield finding(
                RULE,
                source,
                how.position,
                f"`{package}` is declared, but {lock} does not hold it as declared",
                how.help,
                severity=how.severity,
                cause=edit.cause(how.position[0]) if edit else None,
                width=len(package),
                label="declared here",
                subject=package,
            )

    def _line_naming(self, manifest: str, package: str) -> Cause | None:
        """A removed line that names the package. It only words the finding."""
        edit = self._baseline.edit_of(manifest)
        if edit is None:
            return None
        name = re.sub(r"\\?[-_.]", "[-_.]", re.escape(package))
        named = re.compile(rf"(?i)(?<![\w/.-]){name}(?![\w/-])")
        removed = (line for hunk in edit.hunks for line in hunk.before)
        return edit.cause(
            next((n for n in removed if named.search(edit.before.line(n))), 0), "before"
        )


def _undeclared_in(resolver: TreeResolver, path: str) -> set[str]:
    module = resolver.index(path)
    items = module.needed_imports() if module else ()
    return {lack.package for item in items if (lack := resolver.undeclared(item, path))}
