"""Whether `go.mod` requires what is imported, and `go.sum` or `vendor` holds what is required."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import basename, dirname, join

from editgate.ecosystems.spec import Ecosystem, Gap, Manifest, Requirement, Undeclared, Unlocked
from editgate.index.project import Resolver
from editgate.index.symbols import Import
from editgate.languages.go.project import GoProject
from editgate.model.ignored import is_ignored
from editgate.model.tree import folders_above

_UNBUILT_TAGS = frozenset({"ignore", "tools", "tool", "generate", "never", "none"})
"""By custom, no build sets these."""
_PLATFORMS = frozenset(
    """aix amd64 android arm arm64 cgo darwin dragonfly freebsd gc go1 illumos ios js linux netbsd
    openbsd plan9 ppc64le riscv64 s390x solaris unix wasip1 wasm windows""".split()
)
_VENDORED = "vendor/modules.txt"


class GoModules(Ecosystem):
    def __init__(self, resolver: Resolver) -> None:
        super().__init__(resolver)
        assert isinstance(resolver.project, GoProject)
        self._manifests = resolver.project.manifests
        self._sums = cache(self._read_sums)

    def manifest(self, path: str) -> Manifest | None:
        if basename(path) not in ("go.mod", "go.work"):
            return None
        folder = dirname(path)
        roots = {folder, *self._manifests.workspace(folder)}
        importable = {Requirement(n, section=root) for root in roots for n in self._available(root)}
        return Manifest(importable, set(self._required(folder) if path.endswith(".mod") else ()))

    def undeclared(self, item: Import, importer: str) -> Undeclared | None:
        spelling, root = item.module, self._manifests.root(importer)
        # A path without a dot may be in the standard library of a newer Go.
        if root is None or "." not in spelling.partition("/")[0] or spelling.startswith("."):
            return None
        if not self._manifests.name(root) or self._is_provided(spelling, root):
            return None
        if not self._is_built(importer) or self._manifests.reaches_outside(root):
            return None
        manifest = join(root, "go.mod")
        if any(tag not in _PLATFORMS and tag[0] != "!" for tag in self._tags(importer)):
            return Undeclared(spelling, manifest, "warning", "the file is built only with a tag")
        if self.tree.kind(join(root, "vendor", spelling)):
            return Undeclared(spelling, manifest, "warning", "only the vendor folder holds it")
        if not self._lists_all(root):
            summed = (line.partition(" ")[0] for line in self._sums(root))
            nearby = (f for f in self._manifests.modules(root).values() if f is not None)
            if any(_lies_in(spelling, name) for name in (*summed, *self._required_by(nearby))):
                return Undeclared(spelling, manifest, "warning", "another module may bring it in")
        return Undeclared(spelling, manifest, "error")

    def locks(self, manifest: str) -> list[str]:
        root = dirname(manifest)
        vendors = self.tree.kind(join(root, _VENDORED)) and not self._manifests.workspace(root)
        lock = join(root, _VENDORED if vendors else "go.sum")
        return [] if is_ignored(self.tree, lock) else [lock]

    def locked_by(self, path: str) -> list[str]:
        ends = (end for end in ("go.sum", _VENDORED) if f"/{path}".endswith(f"/{end}"))
        return [path.removesuffix(end) + "go.mod" for end in ends]

    def gaps(self, manifest: str, lock: str) -> dict[Requirement, Gap] | None:
        root, text = dirname(manifest), self.lock_text(lock)
        if text is None:
            return None
        if lock.endswith(_VENDORED):
            held = {tuple(line.split()[1:3]) for line in text.splitlines() if line.startswith("# ")}
            return {wanted: Gap() for wanted in self._required(root) if wanted[:2] not in held}
        # `go.sum` has the checksum of each `go.mod`, but that of the code only where it is compiled.
        sums = self._sums(root)
        return {
            wanted: Gap(source, is_stale=f"{source}/go.mod" not in sums)
            for source, wanted in self._sources(root).items()
            if not {source, f"{source}/go.mod"} <= sums
        }

    def unlocked(self, manifest: str, lock: str, wanted: Requirement, gap: Gap) -> Unlocked | None:
        root, vendors = dirname(manifest), lock.endswith(_VENDORED)
        if not (gap.is_stale or self._lists_all(root)):
            return None
        fails = self._version(root) >= (1, 14) if vendors else self._is_imported(wanted.name, root)
        if not (gap.is_stale or fails):
            return None
        # In a workspace, the go command adds what is lacking to `go.work.sum` by itself.
        fails &= root not in self._manifests.workspace(root)
        line = self._required(root)[wanted]
        column = (self.tree.text(manifest) or "").splitlines()[line - 1].find(wanted.name) + 1
        help = f"run `go mod {'vendor' if vendors else 'tidy'}`, and commit {lock}"
        return Unlocked((line, column), help, "error" if fails else "warning")

    def _available(self, root: str) -> set[str]:
        """A `replace` alone does not make a module available."""
        roots = {root, *self._manifests.workspace(root)}
        return {*map(self._manifests.name, roots), *self._required_by(roots)} - {""}

    def _is_provided(self, spelling: str, root: str) -> bool:
        holders = [name for name in self._available(root) if _lies_in(spelling, name)]
        if holders != [self._manifests.name(root)]:
            return bool(holders)
        # A folder with a `go.mod` of its own is no part of the module around it.
        inside = join(root, spelling[len(holders[0]) + 1 :], "any.go")
        return self._manifests.root(inside) == root

    def _is_built(self, path: str) -> bool:
        if self._manifests.passes_over(path) or "vendor" in map(basename, folders_above(path)):
            return False
        return _UNBUILT_TAGS.isdisjoint(self._tags(path))

    def _tags(self, path: str) -> list[str]:
        """A release, such as `go1.22`, is given as `go1`."""
        module = self.resolver.declarations(path)
        return re.findall(r"!?[A-Za-z]\w*", module.top.constraint) if module else []

    def _is_imported(self, name: str, root: str) -> bool:
        others = [other for other in self._available(root) if other.startswith(f"{name}/")]
        return any(
            _lies_in(item.module, name) and not any(_lies_in(item.module, o) for o in others)
            for path in self.tree.search([name], (".go",))
            if self._manifests.root(path) == root and self._is_built(path)
            if (module := self.resolver.index(path))
            for item in module.needed_imports()
        )

    def _lists_all(self, root: str) -> bool:
        """Since Go 1.17, a module that stands alone must list even what it needs indirectly."""
        return self._version(root) >= (1, 17) and not self._manifests.workspace(root)

    def _version(self, root: str) -> tuple[int, ...]:
        lines = self._manifests.directives(join(root, "go.mod")).values()
        version = next((line[1] for line in lines if line[0] == "go"), "1.16")
        return tuple(map(int, re.findall(r"\d{1,9}", version)[:2]))

    def _required(self, root: str) -> dict[Requirement, int]:
        """Each with its line."""
        lines = self._manifests.directives(join(root, "go.mod"))
        return {Requirement(*line[1:3]): at for at, line in lines.items() if line[0] == "require"}

    def _required_by(self, roots: Iterable[str]) -> Iterator[str]:
        return (wanted.name for root in roots for wanted in self._required(root))

    def _sources(self, root: str) -> dict[str, Requirement]:
        """What is downloaded, as `name version`, for each requirement that needs a checksum."""
        local = set(map(self._manifests.name, self._manifests.workspace(root)))
        needed = {}
        for wanted in self._required(root):
            name, version, _ = wanted
            _, source = self._manifests.replacement(root, name, version) or ("", [name, version])
            # A folder has no version, and the go command resolves a branch's name by itself.
            if name not in local and len(source) == 2 and re.match(r"v\d+\.\d+\.\d", source[1]):
                needed[" ".join(source)] = wanted
        return needed

    def _read_sums(self, root: str) -> set[str]:
        files = [join(folder, "go.sum") for folder in {root, *self._manifests.workspace(root)}]
        if work := self._manifests.work_file(root):
            files.append(f"{work}.sum")
        lines = (line for file in files for line in (self.lock_text(file) or "").splitlines())
        return {" ".join(line.split()[:2]) for line in lines}


def _lies_in(spelling: str, module: str) -> bool:
    return f"{spelling}/".startswith(f"{module}/")
