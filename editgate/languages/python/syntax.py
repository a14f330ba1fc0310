"""ruff's view of a Python file, under the oldest Python that must run it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from posixpath import dirname

from editgate.errors import Unverifiable
from editgate.index.reading import Hints
from editgate.languages.python import ruff
from editgate.languages.python.manifests import manifests_of
from editgate.languages.python.ruff import RuffDiagnostic
from editgate.model.change import FileEdit
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.syntax.grammar import SyntaxDiagnostic

# The last Python that evaluates annotations at once. Where a project declares none, what fails
# only on this one earns a warning.
_EAGER_ANNOTATIONS = 13


class RuffParser:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._expected: list[FileEdit] = []
        self._results: dict[Source, list[RuffDiagnostic] | Unverifiable] = {}
        self._started: list[tuple[list[Source], ruff.Collect]] = []

    def start(self, edits: Sequence[FileEdit], running: ExitStack) -> None:
        self._expected += edits
        with suppress(Unverifiable):
            for minor, group in self._by_version([(e.after, e.path) for e in edits]).items():
                self._started.append((group, running.enter_context(ruff.start(group, minor))))

    def syntax_errors(self, source: Source) -> Sequence[SyntaxDiagnostic]:
        self._run_expected()
        if source not in self._results:
            self._run([(source, source.path)])
        found = self._results[source]
        if isinstance(found, Unverifiable):
            raise found
        return list(_syntax_errors(self._tree, source, found))

    def hints(self, source: Source) -> Hints | None:
        self._run_expected()
        found = self._results.get(source)
        # ruff says nothing of names in a file that it cannot parse.
        if not isinstance(found, list) or any(not (d.code or _is_about_version(d)) for d in found):
            return None
        return Hints(tuple(found), bool(found) and may_run_on_newer_python(self._tree, source))

    def _run_expected(self) -> None:
        """Every new text in one call, then the old texts of just the files that have a complaint."""
        while self._started:
            group, collect = self._started.pop()
            with suppress(Unverifiable):  # `ruff.run` will find the file that is to blame.
                self._results |= zip(group, collect(), strict=True)
        edits, self._expected = self._expected, []
        self._run([(edit.after, edit.path) for edit in edits if edit.after not in self._results])
        flagged = [edit for edit in edits if not edit.added and self._results[edit.after]]
        self._run([(edit.before, edit.path) for edit in flagged])

    def _run(self, sources: Sequence[tuple[Source, str]]) -> None:
        for minor, group in self._by_version(sources).items():
            self._results |= zip(group, ruff.run(group, minor), strict=True)

    def _by_version(self, sources: Sequence[tuple[Source, str]]) -> dict[int, list[Source]]:
        groups: dict[int, list[Source]] = {}
        for source, path in sources:
            oldest = manifests_of(self._tree).oldest_python(path)
            groups.setdefault(_EAGER_ANNOTATIONS if oldest is None else oldest, []).append(source)
        return groups


def may_run_on_newer_python(tree: Tree, source: Source) -> bool:
    """Tests and scripts need not run on every Python that the package supports."""
    if manifests_of(tree).oldest_python(source.path) is None or not source.path.endswith(".py"):
        return True
    folders = r"(?:^|/)(?:tests?|testing|scripts?|tools?|docs?|examples?|bench\w*|bin|ci|\.\w+)/"
    files = r"(?:^|/)(?:test_[^/]*|[^/]*_test|conftest|noxfile|tasks)\.py$"
    if re.search(f"{folders}|{files}", source.path):
        return True
    in_package = "__init__.py" in tree.entries(dirname(source.path))
    is_script = source.text.startswith("#!") or "__name__ ==" in source.text
    return "# /// script" in source.text or (is_script and not in_package)


def _is_about_version(diagnostic: RuffDiagnostic) -> bool:
    """ruff gives these the same code as any other syntax error."""
    pattern = r"\bon Python 3\.\d+|\bPython 3\.\d+\)"
    return not diagnostic.code and re.search(pattern, diagnostic.message) is not None


def _syntax_errors(
    tree: Tree, source: Source, found: Sequence[RuffDiagnostic]
) -> Iterator[SyntaxDiagnostic]:
    oldest = manifests_of(tree).oldest_python(source.path)
    # F704 is for both `yield` and `await`, and PLE1142 stands beside it only for the second.
    awaited = {(d.line, d.column) for d in found if d.code == "PLE1142"}
    for diagnostic in found:
        code, message, line, column = diagnostic
        error = SyntaxDiagnostic(line, column, message[:1].lower() + message[1:])
        awaits = code in ("F704", "PLE1142") and (line, column) in awaited
        if source.path.endswith(".ipynb") and (awaits or code == "F404"):
            continue
        if _is_about_version(diagnostic):
            if oldest is not None:
                from editgate.languages.python.versioned import is_for_some_versions

                error = error._replace(parses=True, stricter_rule="version")
                if may_run_on_newer_python(tree, source) or is_for_some_versions(tree, source.path):
                    error = error._replace(proof="never")
                yield error
        elif awaits:  # Some hosts run a whole file inside a coroutine.
            yield error._replace(parses=True, proof="if-it-passed-before", stricter_rule="await")
        elif code in ruff.COMPILER_CODES:
            yield error._replace(parses=True)
        elif code:
            continue
        elif "# %%" in source.text and re.search(r"(?m)^[%!]", source.text):  # IPython's magics.
            yield error._replace(proof="never")
        elif oldest == 0 or "python2" in source.line(1):
            yield error._replace(proof="if-it-passed-before")
        else:
            yield error
