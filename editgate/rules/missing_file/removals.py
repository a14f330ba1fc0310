"""The paths that a change took away, and what may stand in for them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from posixpath import basename, dirname, normpath

from editgate.errors import Unverifiable
from editgate.languages.paths import kinds, reader_for
from editgate.languages.paths.mention import IMPLIED, Mention, places
from editgate.languages.paths.scripts import outputs
from editgate.model.change import FileEdit, finding
from editgate.model.ignored import WithoutNewIgnores, is_ignored
from editgate.model.report import Cause, Finding
from editgate.model.source import Source
from editgate.model.tree import folders_above
from editgate.rules.facts import Facts
from editgate.rules.references import Targets

_NEVER_SERVED = (
    ".py",
    ".pyi",
    ".go",
    ".rs",
    ".java",
    ".kt",
    ".cs",
    ".md",
    ".toml",
    ".yml",
    ".yaml",
)
# A project overrides a package's template by giving its own the same name.
_FROM_PACKAGES = """admin registration django account socialaccount openid mfa security bootstrap
rest_framework""".split()
_REQUIREMENTS = (
    "requirements.txt",
    "base.txt",
    "pyproject.toml",
    "Pipfile",
    "setup.py",
    "setup.cfg",
)
_BUILD_FOLDERS = ("dist", "build", "out", "target")
_TEMPLATES = (".in", ".j2", ".jinja", ".template", ".tmpl", ".tpl")
_BUILT_FROM = {
    (".js", ".mjs", ".cjs", ".d.ts"): (".ts", ".tsx", ".mts", ".cts", ".coffee"),
    (".css",): (".scss", ".sass", ".less"),
}


class Removals(Targets):
    def __init__(self, facts: Facts) -> None:
        super().__init__(facts)
        change = facts.change
        self._roots: dict[str, list[str]] = {}
        self._arrived = [edit.path for edit in change.edits if edit.added or edit.renamed]
        self.gone: dict[str, FileEdit] = {}
        """Each file or folder that is no more, with an edit that took it, or part of it, away."""
        for edit in change.edits:
            if edit.deleted or edit.renamed:
                for path in (edit.before.path, *folders_above(edit.before.path)):
                    if path in self.gone or self._may_exist(path):
                        break
                    self.gone[path] = edit

    def suspects(self) -> list[str]:
        found = self._holding({word for path in self.gone for word in _words(path)}, reader_for)
        files = [path for path, edit in self.gone.items() if edit.before.path == path]
        served = {basename(path) for path in files if not path.endswith(_NEVER_SERVED)}
        found += self._holding(served, (*kinds.PAGES, *kinds.PHP, ".css"))
        rendered = {basename(p) for p in files if "template" in p.lower() or "static" in p.lower()}
        found += self._holding(rendered, (".py", *kinds.TEMPLATES))
        # Go embeds only what lies in or under a package's own folder.
        above = {folder for path in self.gone for folder in folders_above(path)}
        found += self._holding(["//go:embed"], lambda p: p.endswith(".go") and dirname(p) in above)
        return list(dict.fromkeys(found))

    def judged(self, mention: Mention) -> Mention | None:
        if mention.under:
            roots = [*self._folders_named(mention.under), *self._new_roots(mention)]
            return mention._replace(places=places(roots, mention.spelled), only_a_file=True)
        return mention if mention.kind == "file" else None

    def _folders_named(self, word: str) -> list[str]:
        if word not in self._roots:
            paths = (path for path in (*self.gone, *self._paths) if word in path.lower())
            folders = {folder for path in paths for folder in folders_above(path)}
            self._roots[word] = sorted(f for f in folders if word in basename(f).lower())
        return self._roots[word]

    def _new_roots(self, mention: Mention) -> Iterator[str]:
        """The folders that it arrived in, if the change may have put them on the search path."""
        for path in self._arrived:
            root = path.removesuffix(f"/{mention.spelled}")
            if root != path:
                ends = [basename(root) + end for end in ('"', "'", '/"', "/'")]
                code = (e for e in self._change.edits if e.path.endswith(".py"))
                if any(end in edit.unread().added_text for edit in code for end in ends):
                    yield root

    def is_gone(self, source: Source, mention: Mention, place: str) -> bool:
        return place in self.gone

    def report(self, source: Source, mention: Mention, lost: str) -> Finding:
        edit = self.gone[lost]
        moved_to = _destination(edit, lost)
        return finding(
            "missing-file",
            source,
            source.position(mention.at),
            f"`{lost}` was {'moved' if moved_to else 'removed'}, and {mention.by} still names it",
            f"it is now {moved_to}; update this path"
            if moved_to
            else "restore it, or remove what names it",
            severity="warning" if self._may_be_a_packages(mention) else mention.severity,
            cause=_cause(edit),
            width=len(mention.spelled),
            label="named here",
            subject=lost,
        )

    def _may_be_a_packages(self, mention: Mention) -> bool:
        folder, slash, _ = mention.spelled.partition("/")
        if not (mention.under and slash):
            return False
        spellings = {folder, folder.replace("_", "-")}
        is_own = any(f"/{folder}/" in f"/{root}" for root in self._folders_named(mention.under))
        return folder in _FROM_PACKAGES or (
            not is_own and bool(self._holding(spellings, _REQUIREMENTS))
        )

    def is_met(self, source: Source, mention: Mention, lost: str) -> bool:
        return (
            any(map(self._may_exist, mention.places))
            or (mention.only_a_file and self.gone[lost].before.path != lost)
            or any(
                self._is_ignored(place, lost)
                for place in {lost, lost if mention.under else mention.places[0]}
            )
            or self._is_built(lost)
            or any(self._may_write(script, lost) for script in mention.after)
            or (mention.floats and self._has_new_start(mention))
        )

    def _may_exist(self, path: str) -> bool:
        """What lies behind a link, or in a submodule, cannot be seen."""
        above = map(self._tree.kind, folders_above(path))
        return self._tree.kind(path) is not None or any(k in ("link", "submodule") for k in above)

    def _is_ignored(self, place: str, lost: str) -> bool:
        """To remove a file and ignore it is how a project stops tracking what it generates."""
        tree = self._tree.base if isinstance(self._tree, WithoutNewIgnores) else self._tree
        return is_ignored(tree, place + self.gone[lost].before.path.removeprefix(lost))

    def _is_built(self, path: str) -> bool:
        name = basename(path)
        folders = [f for f in (path, *folders_above(path)) if basename(f) in _BUILD_FOLDERS]
        if self.gone[path].deleted and any(folder in self.gone for folder in folders):
            return True
        sources = {name + suffix for suffix in _TEMPLATES}
        for built, written in _BUILT_FROM.items():
            for stem in (name.removesuffix(suffix) for suffix in built if name.endswith(suffix)):
                sources.update(stem + suffix for suffix in written)
        if not sources.isdisjoint(
            [*self._tree.entries(dirname(path)), *map(basename, self._arrived)]
        ):
            return True
        return any(_makes(line, path) for line in self._written_lines if name in line)

    def _may_write(self, script: str, path: str) -> bool:
        """Commands show what they write. A program in another language may write what it spells."""
        text = self._tree.text(script) if self._tree.kind(script) == "file" else None
        lines = [line.strip() for line in (text or "").split("\n") if basename(path) in line]
        return any(not _drives(script) or _makes(line, path) for line in lines)

    def _has_new_start(self, mention: Mention) -> bool:
        """Whether it moved whole into a folder that the change names, maybe as the new context."""
        tail = f"/{normpath(mention.spelled).strip('/')}/"
        starts = {f"{path}/".partition(tail)[0] for path in self._arrived if tail in f"{path}/"}
        words = (word.strip("\"',") for line in self._written_lines for word in line.split())
        return any(normpath(word.rpartition("=")[2]) in starts for word in words if starts)

    @cached_property
    def _written_lines(self) -> set[str]:
        """Those of the files that may drive a build."""
        lines: set[str] = set()
        for edit in self._change.edits:
            if _drives(edit.path) and edit.after.entry.kind == "file":
                try:
                    lines.update(map(str.strip, edit.unread().added_text.split("\n")))
                except Unverifiable:
                    continue
        return lines


def _drives(path: str) -> bool:
    """Whether a file's lines are commands."""
    endings = (".sh", ".yml", ".yaml", ".mk", "makefile", "justfile", "package.json")
    return path.lower().endswith(endings)


def _destination(edit: FileEdit, lost: str) -> str:
    """Where a file went, or a folder, going by one file in it."""
    inside = edit.before.path.removeprefix(lost)
    return edit.path.removesuffix(inside) if edit.renamed and edit.path.endswith(inside) else ""


def _cause(edit: FileEdit) -> Cause | None:
    with suppress(Unverifiable):
        if edit.before.entry.kind == "file" and not edit.before.binary:
            return FileEdit(edit.before, None).cause(1, "before")
    return None


def _words(path: str) -> Iterator[str]:
    """One of these is written wherever the path is named."""
    name = basename(path)
    stem = name.partition(".")[0] or name
    yield stem
    if stem.lower() in IMPLIED:
        # The folder itself may be spelled as `.` or `..`.
        yield from filter(None, (basename(dirname(path)), '."', "./", "build:"))


def _makes(line: str, path: str) -> bool:
    """Whether a line is a command that writes a path, or a rule of make for it."""
    spellings = [line.partition(":")[0]] if ":" in line else []
    spellings += outputs(line.rpartition('": "')[2].rstrip('",') if '": "' in line else line)
    return any(f"/{path}".endswith(f"/{normpath(spelled)}") for spelled in spellings)
