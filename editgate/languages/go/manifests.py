"""Which folder an import path means, according to `go.mod` and `go.work`."""

from __future__ import annotations

import re
from functools import cache
from posixpath import dirname, join, normpath

from editgate.languages.go import facts, modfile
from editgate.model.tree import Tree, folders_above, relative_to


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.modules = cache(self._modules)
        self.directives = cache(self._directives)
        self._replacements = cache(self._read_replacements)

    def root(self, path: str, manifest: str = "go.mod") -> str | None:
        """The nearest folder above a path that has the manifest."""
        return next((f for f in folders_above(path) if manifest in self._tree.entries(f)), None)

    def provider(self, spelling: str, importer: str) -> tuple[str, str | None] | None:
        """The module that an import path lies in, and its folder if it is in the tree."""
        root = self.root(importer)
        modules = {} if root is None else self.modules(root)
        holders = [name for name in modules if f"{spelling}/".startswith(f"{name}/")]
        name = max(holders, key=len, default="")
        return (name, modules[name]) if name else None

    def import_path(self, path: str) -> str:
        """Returns the import path of the package that a file is in, or `""`."""
        root = self.root(path)
        if root is None:
            return ""
        return join(self.name(root), relative_to(root, path.rpartition("/")[0])).rstrip("/")

    def work_file(self, root: str) -> str | None:
        folder = self.root(join(root, "go.mod"), "go.work")
        return None if folder is None else join(folder, "go.work")

    def workspace(self, root: str) -> list[str]:
        """The folders of the modules that the nearest `go.work` uses."""
        work = self.work_file(root)
        lines = self.directives(work).values() if work else ()
        used = (self._module_at(dirname(work or ""), w[1]) for w in lines if w[0] == "use")
        return [folder for folder in used if folder is not None]

    def reaches_outside(self, root: str) -> bool:
        """Whether the nearest `go.work` uses a module that cannot be read."""
        work = self.work_file(root)
        lines = self.directives(work).values() if work else ()
        return sum(words[0] == "use" for words in lines) > len(self.workspace(root))

    def passes_over(self, path: str) -> bool:
        """Whether `./...` leaves a file out, by its name or by an `ignore` in `go.mod`."""
        root = self.root(path) or ""
        inside = f"./{relative_to(root, path)}"
        ignored = (words[0].rstrip("/") for words in self._lines(join(root, "go.mod"), "ignore"))
        return facts.is_never_built(path) or any(
            inside.startswith(f"{name}/") or f"/{name}/" in inside for name in ignored
        )

    def asks_at_most(self, version: str, path: str) -> bool:
        """Whether a file is in a module, and no `go` or `toolchain` line asks for a later release."""
        root = self.root(path)
        if root is None:
            return False
        files = filter(None, (join(root, "go.mod"), self.work_file(root)))
        asked = (w[0] for f in files for verb in ("go", "toolchain") for w in self._lines(f, verb))
        return all(_release(word) <= _release(version) for word in asked)

    def replacement(self, root: str, name: str, version: str) -> tuple[str, list[str]] | None:
        """What replaces a module, as the folder of the file that says so and the words after `=>`.

        In a workspace, each member's replacements hold for all, and those of `go.work` come first.
        """
        replaced = self._replacements(root)
        return replaced.get((name, version)) or replaced.get((name,))

    def _read_replacements(self, root: str) -> dict[tuple[str, ...], tuple[str, list[str]]]:
        files = [join(folder, "go.mod") for folder in (*self.workspace(root), root)]
        return {
            tuple(words[: words.index("=>")]): (dirname(file), words[words.index("=>") + 1 :])
            for file in filter(None, (*files, self.work_file(root)))
            for words in self._lines(file, "replace")
            if "=>" in words[1:-1]
        }

    def _modules(self, root: str) -> dict[str, str | None]:
        versions = {key[0]: "" for key in self._replacements(root)}
        versions |= {words[0]: words[1] for words in self._lines(join(root, "go.mod"), "require")}
        modules: dict[str, str | None] = {}
        for name, version in versions.items():
            folder, (target, *_) = self.replacement(root, name, version) or ("", [""])
            modules[name] = _inside(folder, target) if target.startswith(".") else None
        return modules | {self.name(folder): folder for folder in (*self.workspace(root), root)}

    def _module_at(self, folder: str, relative: str) -> str | None:
        place = _inside(folder, relative)
        return place if place is not None and "go.mod" in self._tree.entries(place) else None

    def _lines(self, path: str, verb: str) -> list[list[str]]:
        return [words[1:] for words in self.directives(path).values() if words[0] == verb]

    def name(self, root: str) -> str:
        lines = self.directives(join(root, "go.mod")).values()
        return next((words[1] for words in lines if words[0] == "module"), "")

    def _directives(self, path: str) -> dict[int, list[str]]:
        return modfile.parse(self._tree.text(path) or "").directives


def _inside(folder: str, relative: str) -> str | None:
    place = normpath(join(folder, relative))
    return None if place.startswith(("..", "/")) else "" if place == "." else place


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]
