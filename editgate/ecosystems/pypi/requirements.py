"""The packages that a folder's Python manifests say it depends on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from posixpath import dirname, join, normpath
from typing import Any

from editgate.ecosystems.pypi.distributions import normal
from editgate.languages.python.manifests import Manifests
from editgate.model.documents import dig, ini_table, strings, table

_OPTION = re.compile(r"(?P<option>-[a-z]|--[a-z-]+)[\s=]*(?P<value>.*)")
_LISTS = ("dependencies", "extra-dependencies", "dev-dependencies", "deps", "requires")


class Requirements:
    """Of one folder. Every name is normalised."""

    def __init__(self, manifests: Manifests, folder: str) -> None:
        self._manifests = manifests
        self._tree = manifests.tree
        self._read: set[str] = set()
        self.names: set[str] = set()
        self.lines: dict[str, list[str]] = {}
        """The requirements of each package, as they are written."""
        self.constraints: dict[str, object] = {}
        """The entries of the tables in which Poetry and Pipenv give versions."""
        self.own = ""
        """The name of the project itself."""
        self.manifest = ""
        """The file that lists what the code needs to run, if any does."""
        self.is_partial = False
        """Something is required whose name only an installer can find out."""
        entries = self._tree.entries(folder)
        for name, read in (
            ("pyproject.toml", self._pyproject),
            ("setup.cfg", self._setup_cfg),
            ("setup.py", self._setup_py),
            ("Pipfile", self._pipfile),
            ("tox.ini", self._tox),
            ("tox.toml", self._tool_file),
            ("hatch.toml", self._tool_file),
            ("pixi.toml", self._tool_file),
        ):
            if name in entries:
                read(join(folder, name))
        inside = (f"requirements/{n}" for n in self._tree.entries(join(folder, "requirements")))
        for name in sorted((*entries, *inside), key=len):
            if "requirements" in name and name.endswith((".txt", ".in")):
                self._file(join(folder, name))
                if re.split(r"[/.]", name)[-2] in ("requirements", "base", "common", "prod"):
                    self.manifest = self.manifest or join(folder, name)
            elif name.startswith(("environment", "conda")) and name.endswith((".yml", ".yaml")):
                self.is_partial = True  # Conda has names of its own.

    def _add(self, lines: Iterable[str], folder: str) -> None:
        for line in map(_without_comment, lines):
            option = _OPTION.fullmatch(line)
            if option and option["option"] in ("-r", "--requirement"):
                self._file(normpath(join(folder, option["value"].replace("{toxinidir}", "."))))
            elif option and option["option"] not in ("-e", "--editable"):
                continue
            elif line := option["value"] if option else line:
                name = name_of(line.partition("#egg=")[2].partition("&")[0] or line)
                self.names |= {name} - {""}
                self.lines.setdefault(name, []).append(line)
                # The modules of a folder in the tree are seen as its own.
                self.is_partial |= not name and line.partition("[")[0] not in (".", "./", "..")

    def _file(self, path: str) -> None:
        if path not in self._read:
            self._read.add(path)
            text = None if path.startswith(("..", "/")) else self._tree.text(path)
            self.is_partial |= text is None
            self._add(logical_lines(text or ""), dirname(path))

    def _pyproject(self, path: str) -> None:
        document, folder = self._manifests.toml(path), dirname(path)
        project, tools = table(document, "project"), table(document, "tool")
        self.is_partial |= not document and bool((self._tree.text(path) or "").strip())
        self.own = normal(str(project.get("name") or dig(tools, "poetry", "name") or ""))
        if "dependencies" in project or "dependencies" in table(tools, "poetry"):
            self.manifest = path
        self._add(project_lists(document), folder)
        self._add(strings(dig(document, "build-system", "requires")), folder)
        self._tools(tools, folder)
        dynamic = table(tools, "setuptools", "dynamic")
        hook = table(tools, "hatch", "metadata", "hooks", "requirements_txt")
        files = _files(dig(dynamic, "dependencies", "file")) + _files(hook.get("files"))
        if "dependencies" in strings(project.get("dynamic")) and not self.manifest:
            self.manifest = normpath(join(folder, files[0])) if files else ""
            self.is_partial |= not files and not self._tree.kind(join(folder, "setup.py"))
        for extra in table(dynamic, "optional-dependencies").values():
            files += _files(dig(extra, "file"))
        for extra in table(hook, "optional-dependencies").values():
            files += _files(extra)
        for file in files:
            self._file(normpath(join(folder, file)))

    def _tool_file(self, path: str) -> None:
        self._tools(self._manifests.toml(path), dirname(path))

    def _tools(self, settings: dict[str, Any], folder: str) -> None:
        """Poetry, PDM, uv, Hatch, tox, Flit and Pixi all keep lists under a few keys."""
        for key, value in settings.items():
            if key in (*_LISTS, "pypi-dependencies", "requires-extra") and isinstance(value, dict):
                for name, entry in value.items():
                    is_group = isinstance(entry, list) and len(strings(entry)) == len(entry)
                    self._names_in(entry if is_group else [name])
                    self.constraints |= {} if is_group else {normal(name): entry}
            elif key in _LISTS:
                self._names_in(strings(value), folder)
            elif key == "legacy_tox_ini":
                self._tox_text(str(value), folder)
            elif isinstance(value, dict):
                self._tools(value, folder)

    def _names_in(self, lines: Iterable[str], folder: str = "") -> None:
        """A tool's own substitutions do not put the project's list in doubt."""
        was_partial = self.is_partial
        self._add(lines, folder)
        self.is_partial = was_partial

    def _pipfile(self, path: str) -> None:
        document = self._manifests.toml(path)
        self.manifest = self.manifest or path
        self.is_partial |= not document
        for group in document.keys() - {"source", "requires", "scripts", "pipenv"}:
            self.names.update(map(normal, table(document, group)))
            self.constraints |= {normal(n): entry for n, entry in table(document, group).items()}

    def _setup_cfg(self, path: str) -> None:
        sections = ini_table(self._tree.text(path) or "")
        self.own = self.own or normal(sections.get("metadata", {}).get("name", ""))
        if "install_requires" in sections.get("options", {}):
            self.manifest = self.manifest or path
        for title, section in sections.items():
            for key, value in section.items() if title.startswith("options") else ():
                if "require" not in title + key or key == "python_requires":
                    continue
                if value.startswith("file:"):
                    for file in value.removeprefix("file:").split(","):
                        self._file(normpath(join(dirname(path), file.strip())))
                else:
                    self._add(value.split("\n" if "\n" in value else ";"), dirname(path))

    def _tox(self, path: str) -> None:
        self._tox_text(self._tree.text(path) or "", dirname(path))

    def _tox_text(self, text: str, folder: str) -> None:
        for section in ini_table(text).values():
            lines = section.get("deps", "").splitlines()
            # A line may start with the environments that it is for, as in `py311: pytest`.
            self._names_in((line.rpartition(": ")[2] for line in lines), folder)

    def _setup_py(self, path: str) -> None:
        from editgate.ecosystems.pypi.setups import read_setup

        setup = read_setup(self._tree.text(path) or "")
        self.own = self.own or normal(setup.name)
        self._names_in(setup.strings, dirname(path))
        self.is_partial |= setup.is_computed
        if setup.has_list:
            self.manifest = self.manifest or path


def name_of(requirement: str, *, unconditional: bool = False) -> str:
    """`""` for a path or an address, and if so asked, for a requirement that has a marker."""
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(_without_comment(requirement).partition(" --")[0])
    except InvalidRequirement:
        return ""
    is_file = parsed.name.endswith((".whl", ".zip", ".tar.gz"))
    return "" if is_file or (unconditional and parsed.marker) else normal(parsed.name)


def project_lists(document: dict[str, Any]) -> Iterator[str]:
    """The requirements in the standard tables of a `pyproject.toml`."""
    for listed in (
        dig(document, "project", "dependencies"),
        *table(document, "project", "optional-dependencies").values(),
        *table(document, "dependency-groups").values(),
    ):
        yield from strings(listed)


def logical_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\\\n", " ").splitlines()


def _without_comment(line: str) -> str:
    return f" {line}".replace("\t", " ").partition(" #")[0].strip()


def _files(value: object) -> list[str]:
    return [value] if isinstance(value, str) else strings(value)
