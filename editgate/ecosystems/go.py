"""Whether `go.mod` requires what is imported, and `go.sum` or `vendor` holds what is required."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, partial
from posixpath import basename, dirname, join

from editgate.ecosystems.locks import lock_text, newly_unlocked
from editgate.index.project import Resolver, Undeclared, Unlocked
from editgate.languages.go import facts
from editgate.languages.go.manifests import Manifests
from editgate.model.ignored import is_ignored
from editgate.model.report import Severity
from editgate.model.tree import folders_above

_UNBUILT_TAGS = frozenset({"ignore", "tools", "tool", "generate", "never", "none"})
"""By custom, no build sets these."""
_PLATFORMS = frozenset(
    """aix amd64 android arm arm64 cgo darwin dragonfly freebsd gc go1 illumos ios js linux netbsd
    openbsd plan9 ppc64le riscv64 s390x solaris unix wasip1 wasm windows""".split()
)
_VENDORED = "vendor/modules.txt"


class Dependencies:
    def __init__(self, resolver: Resolver, manifests: Manifests) -> None:
        self._resolver = resolver
        self._tree = resolver.tree
        self._manifests = manifests
        self._lock = cache(partial(lock_text, resolver))
        self._sums = cache(self._read_sums)

    def undeclared(self, spelling: str, importer: str) -> Undeclared | None:
        root = self._manifests.root(importer)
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
        if self._tree.kind(join(root, "vendor", spelling)):
            return Undeclared(spelling, manifest, "warning", "only the vendor folder holds it")
        if not self._lists_all(root):
            summed = (line.partition(" ")[0] for line in self._sums(root))
            nearby = self._manifests.modules(root)
            if any(_lies_in(spelling, name) for name in (*summed, *self._required_by(nearby))):
                return Undeclared(spelling, manifest, "warning", "another module may bring it in")
        return Undeclared(spelling, manifest, "error")

    def withdrawn(self, path: str, before: Dependencies) -> list[str]:
        if basename(path) not in ("go.mod", "go.work"):
            return []
        folder = dirname(path)
        roots = {folder, *before._manifests.workspace(folder)}
        lost = {name for root in roots for name in before._available(root) - self._available(root)}
        return self._tree.search(sorted(lost), (".go",)) if lost else []

    def unlocked(self, path: str, before: Dependencies) -> Iterator[Unlocked]:
        is_vendored = f"/{path}".endswith(f"/{_VENDORED}")
        if not is_vendored and basename(path) not in ("go.mod", "go.sum"):
            return
        root = dirname(dirname(path) if is_vendored else path)
        required, had = self._required(root), before._required(root)
        if basename(path) == "go.mod" and required.keys() <= had.keys():
            return
        vendors = self._tree.kind(join(root, _VENDORED)) and not self._manifests.workspace(root)
        lock = join(root, _VENDORED if vendors else "go.sum")
        if not before._tree.kind(lock) or is_ignored(self._tree, lock):
            return
        if self._lock(lock) is None or before._lock(lock) is None:
            return
        if vendors:
            lacking = newly_unlocked(required, self._vendored(root), had, before._vendored(root))
        else:
            needed, was_needed = self._checksums(root), before._checksums(root)
            keys = newly_unlocked(needed, self._sums(root), was_needed, before._sums(root))
            lacking = [needed[key] for key in keys]
            # Only a module whose code is compiled needs the checksum of that code.
            lacking += (
                module
                for key, module in needed.items()
                if self._lists_all(root) and self._lacks_code(root, key)
                if key not in was_needed or not before._lacks_code(root, key)
                if self._is_imported(module.partition(" ")[0], root)
            )
        manifest = join(root, "go.mod")
        for module in lacking:
            name, line = module.partition(" ")[0], required[module]
            column = (self._tree.text(manifest) or "").splitlines()[line - 1].find(name) + 1
            fails = self._version(root) >= (1, 14) if vendors else self._is_imported(name, root)
            help = f"run `go mod {'vendor' if vendors else 'tidy'}`, and commit {lock}"
            severity: Severity = "error" if fails else "warning"
            yield Unlocked(name, manifest, line, column, lock, help, severity)

    def _available(self, root: str) -> set[str]:
        """A `replace` alone does not make a module available."""
        roots = {root, *self._manifests.workspace(root)}
        required = (module for folder in roots for module in self._required(folder))
        return {*map(self._manifests.name, roots), *(m.partition(" ")[0] for m in required)} - {""}

    def _is_provided(self, spelling: str, root: str) -> bool:
        holders = [name for name in self._available(root) if _lies_in(spelling, name)]
        if holders != [self._manifests.name(root)]:
            return bool(holders)
        # A folder with a `go.mod` of its own is no part of the module around it.
        inside = join(root, spelling[len(holders[0]) + 1 :], "any.go")
        return self._manifests.root(inside) == root

    def _is_built(self, path: str) -> bool:
        if facts.is_never_built(path) or "vendor" in map(basename, folders_above(path)):
            return False
        return _UNBUILT_TAGS.isdisjoint(self._tags(path))

    def _tags(self, path: str) -> list[str]:
        """A release, such as `go1.22`, is given as `go1`."""
        module = self._resolver.declarations(path)
        return re.findall(r"!?[A-Za-z]\w*", module.top.constraint) if module else []

    def _is_imported(self, name: str, root: str) -> bool:
        others = [other for other in self._available(root) if other.startswith(f"{name}/")]
        return any(
            _lies_in(item.module, name) and not any(_lies_in(item.module, o) for o in others)
            for path in self._tree.search([name], (".go",))
            if self._manifests.root(path) == root and self._is_built(path)
            if (module := self._resolver.index(path))
            for item in module.needed_imports()
        )

    def _lists_all(self, root: str) -> bool:
        """Since Go 1.17, a module that stands alone must list even what it needs indirectly."""
        return self._version(root) >= (1, 17) and not self._manifests.workspace(root)

    def _version(self, root: str) -> tuple[int, ...]:
        lines = self._manifests.directives(join(root, "go.mod")).values()
        version = next((line[1] for line in lines if line[0] == "go"), "1.16")
        return tuple(map(int, re.findall(r"\d{1,9}", version)[:2]))

    def _required(self, root: str) -> dict[str, int]:
        """Each module as `name version`, with its line."""
        lines = self._manifests.directives(join(root, "go.mod"))
        return {" ".join(line[1:3]): at for at, line in lines.items() if line[0] == "require"}

    def _required_by(self, modules: dict[str, str | None]) -> Iterator[str]:
        roots = (root for root in modules.values() if root is not None)
        return (module.partition(" ")[0] for root in roots for module in self._required(root))

    def _checksums(self, root: str) -> dict[str, str]:
        """The entries that `go.sum` must have, each with the requirement that it is for."""
        files = [join(root, "go.mod"), self._manifests.work_file(root) or ""]
        replaced = {
            " ".join(line[1 : line.index("=>")]): line[line.index("=>") + 1 :]
            for file in filter(None, files)
            for line in self._manifests.directives(file).values()
            if line[0] == "replace" and "=>" in line
        }
        local = set(map(self._manifests.name, self._manifests.workspace(root)))
        needed = {}
        for module in self._required(root):
            name = module.partition(" ")[0]
            source = replaced.get(module) or replaced.get(name) or module.split()
            # A folder has no version, and the go command resolves a branch's name by itself.
            if name not in local and len(source) == 2 and re.match(r"v\d+\.\d+\.\d", source[1]):
                needed[f"{' '.join(source)}/go.mod"] = module
        return needed

    def _lacks_code(self, root: str, key: str) -> bool:
        return key in self._sums(root) and key.removesuffix("/go.mod") not in self._sums(root)

    def _read_sums(self, root: str) -> set[str]:
        files = [join(folder, "go.sum") for folder in {root, *self._manifests.workspace(root)}]
        if work := self._manifests.work_file(root):
            files.append(f"{work}.sum")
        lines = (line for file in files for line in (self._lock(file) or "").splitlines())
        return {" ".join(line.split()[:2]) for line in lines}

    def _vendored(self, root: str) -> set[str]:
        lines = (self._lock(join(root, _VENDORED)) or "").splitlines()
        return {" ".join(line.split()[1:3]) for line in lines if line.startswith("# ")}


def _lies_in(spelling: str, module: str) -> bool:
    return f"{spelling}/".startswith(f"{module}/")
