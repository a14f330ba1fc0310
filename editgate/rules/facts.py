"""What rules may ask about a change. Each answer is worked out once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

from editgate import languages, limits
from editgate.errors import CannotCheck, OutOfTime, Unverifiable
from editgate.languages.generated import stays_generated
from editgate.languages.parsers import Parsers
from editgate.model.change import FileEdit
from editgate.model.report import Finding
from editgate.rules.parse_state import Breakage, breakage

if TYPE_CHECKING:
    from editgate.languages.spec import Inner
    from editgate.resolve.comparison import Comparison

_RESOLVING = "resolving names"


class Facts:
    def __init__(self, syntax: Parsers, *, exhaustive: bool = False) -> None:
        self.syntax = syntax
        self.change = syntax.change
        self.notes = syntax.notes
        self.unreadable: dict[str, str] = {}
        """The files that a verdict needed and that could not be read, each with the reason."""
        self._exhaustive = exhaustive
        self._breakages: dict[FileEdit, Breakage] = {}
        self._embedded: dict[FileEdit, list[tuple[FileEdit, Inner]]] = {}
        self._written: dict[FileEdit, set[str]] = {}
        self._to_compare: dict[str, list[FileEdit]] = {}
        self._broken: set[str] = set()
        self._generated: set[str] = set()
        self._comparisons: dict[str, Comparison] = {}

    def breakage(self, edit: FileEdit) -> Breakage:
        if edit not in self._breakages:
            self._breakages[edit] = breakage(self.syntax, edit)
        return self._breakages[edit]

    def embedded(self, edit: FileEdit) -> list[tuple[FileEdit, Inner]]:
        """The edits of the code inside a file that are to be judged."""
        if edit not in self._embedded:
            syntax, parts = self.syntax, []
            if (part := syntax.inner_edit(edit)) and (module := syntax.inner(edit.after)):
                parts.append((part, module[1]))
            if any(inner.is_snippet for inner in syntax.embedded(edit.after)):
                from editgate.rules.snippets import failing_snippets

                parts += failing_snippets(syntax, edit)
            self._embedded[edit] = parts
        return self._embedded[edit]

    def prepare(self, edits: Sequence[FileEdit]) -> None:
        """Loads the code that will resolve these files, while their parsers are still at work."""
        for family in set(filter(None, (languages.family_for_path(edit.path) for edit in edits))):
            import_module("editgate.resolve.comparison")
            if symbols := languages.named(family).symbols:
                symbols.project()

    def enrol(self, edit: FileEdit) -> None:
        """Enters an edit for `breaks`. Raises `Unverifiable`."""
        syntax = self.syntax
        old, new = (syntax.code(side) for side in (edit.before, edit.after))
        language = syntax.language(old if edit.deleted else new)
        if language is None or language.symbols is None or new.binary:
            return
        # A file that never parsed may only hold something that its grammar does not know.
        if not (edit.deleted or syntax.parses(new)) and (edit.added or syntax.parses(old)):
            self._broken.add(edit.path)
        if stays_generated(edit):
            self._generated.add(edit.path)
        indexer = syntax.indexer(language.symbols.family)
        for source, code in ((edit.after, new), (edit.before, old)):
            indexer.take_hints(source, syntax.hints(code))
        self._to_compare.setdefault(language.symbols.family, []).append(edit)

    def release(self, edit: FileEdit) -> None:
        """Keeps memory flat in a large change."""
        self._written.pop(edit, None)
        edit.release()
        for side in (edit.before, edit.after):
            self.syntax.release(side)

    @cached_property
    def breaks(self) -> Sequence[Finding]:
        """The names, imports and calls that the change broke. Ask after every edit is enrolled."""
        found: list[Finding] = []
        for family in self._families():
            comparison = self.comparison(family)
            with self.guard("."):
                # What was found before a failure is kept.
                found.extend(comparison.findings(exhaustive=self._exhaustive, guard=self.guard))
            self.unreadable |= comparison.unreadable
        return found

    def _families(self) -> list[str]:
        """A manifest, or a stylesheet that is gone, can break an import as well."""
        edits = self.change.edits
        paths = [path for edit in edits for path in (edit.path, edit.before.path)]
        has_removals = any(edit.deleted or edit.renamed for edit in edits)
        return [
            family
            for family, row in languages.TABLE.items()
            if row.manifests
            if family in self._to_compare
            or self._exhaustive
            or (row.imports_anything and has_removals)
            or any(map(row.has_manifest, paths))
        ]

    def comparison(self, family: str) -> Comparison:
        if family not in self._comparisons:
            from editgate.resolve.comparison import Comparison

            edits = self._to_compare.get(family, [])
            self._comparisons[family] = Comparison(
                family, self.syntax, edits, self._broken, self._generated
            )
        return self._comparisons[family]

    def changed_words(self, family: str) -> set[str]:
        """The names and modules whose meaning may have changed."""
        is_compared = self.breaks is not None and family in self._comparisons
        return self._comparisons[family].changed_words if is_compared else set()

    @contextmanager
    def guard(self, path: str, doing: str = _RESOLVING) -> Iterator[None]:
        """One file's trouble makes it `unverified`, and never stops the others."""
        try:
            yield
        except (Unverifiable, OutOfTime) as error:
            self.unreadable.setdefault(path, str(error))
        except RecursionError:
            self.unreadable.setdefault(
                path, limits.CHAIN_TOO_LONG if doing == _RESOLVING else limits.TOO_DEEP
            )
        except CannotCheck:
            raise
        except Exception as error:
            where = f" on {path}" * (path != ".")
            self.notes.append(f"{doing} failed{where} with {error!r}; this is a bug in editgate")
            self.unreadable.setdefault(path, "editgate failed on it")

    def written_lines(self, edit: FileEdit) -> set[str]:
        """The lines that an edit wrote, without their indentation."""
        if edit not in self._written:
            self._written[edit] = _written_lines(edit)
        return self._written[edit]

    @cached_property
    def all_written_lines(self) -> set[str]:
        lines: set[str] = set()
        for edit in self.change.edits:
            if edit.after.entry.kind == "file":
                with suppress(Unverifiable):
                    lines |= _written_lines(edit.unread())
        return lines


def _written_lines(edit: FileEdit) -> set[str]:
    return {line.strip() for line in edit.added_text.split("\n")}
