"""ruff's view of a Python file, under the oldest Python that must run it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from posixpath import dirname
from typing import NamedTuple

from editgate.analysis.facts import Facts
from editgate.analysis.python import ruff
from editgate.analysis.python.project import Project
from editgate.analysis.python.ruff import Diagnostic
from editgate.errors import Unverifiable
from editgate.languages.spec import Fault
from editgate.model.change import FileEdit
from editgate.model.report import Side
from editgate.model.source import Source

# The last Python that evaluates annotations at once. Where a project declares none, what fails
# only on this one earns a warning.
_EAGER_ANNOTATIONS = 13
_Result = list[Diagnostic] | Unverifiable


class Lint(NamedTuple):
    faults: Sequence[Fault]
    undefined: Sequence[Diagnostic]
    redefined: Sequence[Diagnostic]


def project(facts: Facts, side: Side = "after") -> Project:
    return facts.once(_project, side)


def lint(facts: Facts, source: Source) -> Lint:
    return facts.once(_lint, source)


def may_run_on_newer_python(facts: Facts, source: Source) -> bool:
    """Tests and scripts need not run on every Python that the package supports."""
    if project(facts).oldest_python(source.path) is None or not source.path.endswith(".py"):
        return True
    folders = r"(?:^|/)(?:tests?|testing|scripts?|tools?|docs?|examples?|bench\w*|bin|ci|\.\w+)/"
    files = r"(?:^|/)(?:test_[^/]*|[^/]*_test|conftest|noxfile|tasks)\.py$"
    if re.search(f"{folders}|{files}", source.path):
        return True
    in_package = "__init__.py" in facts.change.after.entries(dirname(source.path))
    is_script = source.text.startswith("#!") or "__name__ ==" in source.text
    return "# /// script" in source.text or (is_script and not in_package)


def _project(facts: Facts, side: Side) -> Project:
    return Project(facts.change.after if side == "after" else facts.change.before)


def _batch(facts: Facts) -> dict[Source, _Result]:
    """Every new text in one call, then the old texts of just the files that have a complaint."""
    edits = [e for e in facts.edits if not e.deleted and facts.is_in(e.after, "python")]
    results = _run(facts, [(edit.after, edit.path) for edit in edits])
    flagged = [
        edit for edit in edits if not edit.added and _needs_comparing(edit, results[edit.after])
    ]
    return results | _run(facts, [(edit.before, edit.path) for edit in flagged])


def _needs_comparing(edit: FileEdit, found: _Result) -> bool:
    return isinstance(found, list) and any(
        item.code != "F811" or edit.changed(item.line) for item in found
    )


def _run(facts: Facts, sources: Sequence[tuple[Source, str]]) -> dict[Source, _Result]:
    groups: dict[int, list[Source]] = {}
    for source, path in sources:
        oldest = project(facts).oldest_python(path)
        groups.setdefault(_EAGER_ANNOTATIONS if oldest is None else oldest, []).append(source)
    results: dict[Source, _Result] = {}
    for minor, group in groups.items():
        results |= zip(group, ruff.run(group, minor), strict=True)
    return results


def _lint(facts: Facts, source: Source) -> Lint:
    results = facts.once(_batch)
    if source not in results:
        results = _run(facts, [(source, source.path)])
    found = results[source]
    if isinstance(found, Unverifiable):
        raise found
    undefined = [item for item in found if item.code in ruff.NAME_CODES]
    return Lint(
        list(_faults(facts, source, found)), undefined, [d for d in found if d.code == "F811"]
    )


def _faults(facts: Facts, source: Source, found: Sequence[Diagnostic]) -> Iterator[Fault]:
    oldest = project(facts).oldest_python(source.path)
    for code, message, line, column in found:
        fault = Fault(line, column, message[:1].lower() + message[1:])
        awaits = re.search(r"(?:await|async).*(?:outside|within an async)", message)
        if source.path.endswith(".ipynb") and (awaits or "__future__" in message):
            continue
        if re.search(r"\bon Python 3\.\d+|\bPython 3\.\d+\)", message) and not code:
            if oldest is not None:
                fault = fault._replace(parses=True, stricter_rule="version")
                yield (
                    fault._replace(proof="never")
                    if may_run_on_newer_python(facts, source)
                    else fault
                )
        elif awaits:  # Some hosts run a whole file inside a coroutine.
            yield fault._replace(parses=True, proof="if-it-passed-before", stricter_rule="await")
        elif code in ruff.COMPILER_CODES:
            yield fault._replace(parses=True)
        elif code:
            continue
        elif "# %%" in source.text and re.search(r"(?m)^[%!]", source.text):  # IPython's magics.
            yield fault._replace(proof="never")
        elif oldest == 0 or "python2" in source.line(1):
            yield fault._replace(proof="if-it-passed-before")
        else:
            yield fault
