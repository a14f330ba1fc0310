"""Which folder an import path means, according to `go.mod` and `go.work`."""

from __future__ import annotations

from functools import cache
from posixpath import dirname, join, normpath

from editgate.languages.go import modfile
from editgate.model.tree import Tree, folders_above, relative_to


class Manifests:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.modules = cache(self._modules)
        self.directives = cache(self._directives)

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

    def _modules(self, root: str) -> dict[str, str | None]:
        lines = [(root, words) for words in self.directives(join(root, "go.mod")).values()]
        if work := self.work_file(root):
            lines += ((dirname(work), words) for words in self.directives(work).values())
        modules: dict[str, str | None] = {w[1]: None for _, w in lines if w[0] == "require"}
        for folder, words in lines:
            if words[0] == "replace":
                is_local = words[2:3] == ["=>"] and words[-1].startswith(".")
                modules[words[1]] = self._module_at(folder, words[-1]) if is_local else None
        for folder, words in lines:
            if words[0] == "use" and (used := self._module_at(folder, words[1])) is not None:
                modules[self.name(used)] = used
        return modules | {self.name(root): root}

    def _module_at(self, folder: str, relative: str) -> str | None:
        place = normpath(join(folder, relative))
        place = "" if place == "." else place
        inside = not place.startswith(("..", "/"))
        return place if inside and "go.mod" in self._tree.entries(place) else None

    def name(self, root: str) -> str:
        lines = self.directives(join(root, "go.mod")).values()
        return next((words[1] for words in lines if words[0] == "module"), "")

    def _directives(self, path: str) -> dict[int, list[str]]:
        return modfile.parse(self._tree.text(path) or "").directives
