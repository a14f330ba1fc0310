"""Compares a file's tests before and after a change."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from editgate.languages import questions
from editgate.languages.spec import Language
from editgate.model.change import FileEdit
from editgate.model.tests import Switch, Test
from editgate.records import NamedTuple
from editgate.rules.facts import Facts

_LIKENESSES: tuple[Callable[[Test], object], ...] = (
    lambda test: (test.path, test.body),
    lambda test: test.path,
    lambda test: test.body and (test.path[-1], test.body),
    lambda test: test.body,
)
"""What shows a test to be an earlier one, surest first."""


class Weakening(NamedTuple):
    kind: Literal["skipped", "focused", "emptied", "loosened"]
    test: Test
    switch: Switch | None = None


def _is_suspect(test: Test, edit: FileEdit) -> bool:
    is_vague = edit.removed_text and any(not one.is_exact for one in test.expectations)
    return bool(test.skip or test.focus or is_vague or not (test.is_suite or test.asserts))


def weakenings(edit: FileEdit, facts: Facts, language: Language) -> Iterator[Weakening]:
    ask = facts.syntax.ask
    changed = ask(edit.after, questions.tests, edit.surroundings)
    if not any(_is_suspect(test, edit) for test in changed):
        return
    if not (facts.syntax.parses(edit.after) and facts.syntax.parses(edit.before)):
        return
    after = ask(edit.after, questions.tests, None)
    before = [] if edit.added else ask(edit.before, questions.tests, None)
    earlier = _pair(before, after)
    yield from _focused(before, after, earlier)
    was_skipped, is_skipped = _skippers(before), _skippers(after)
    reported: set[Test] = set()
    loosened: dict[int, Test] = {}
    for test in after:
        old = earlier.get(test)
        if test.is_suite or old is None or old in was_skipped:
            continue
        if skipper := is_skipped.get(test):
            found = Weakening("skipped", skipper, skipper.skip)
        elif _was_emptied(old, test) and not _helper_asserts(test, edit, facts, language):
            # A subtest is part of the test around it, which has been reported already.
            if any(_holds(outer, test) for outer in reported):
                continue
            found = Weakening("emptied", test)
        else:
            # A subtest comes after the test around it, and so takes its place.
            loosened |= dict.fromkeys(filter(edit.changed, _loosened(old, test)), test)
            continue
        if found.test not in reported:
            reported.add(found.test)
            yield found
    for test, line in {test: line for line, test in reversed(loosened.items())}.items():
        yield Weakening("loosened", test, Switch(line, edit.after.line(line).strip()))


def _loosened(old: Test, test: Test) -> Iterator[int]:
    """The lines of the vague assertions that took the place of exact ones."""
    was, now = (Counter(one._replace(line=0) for one in t.expectations) for t in (old, test))
    lost, gained = was - now, now - was
    # The value may now be pinned down in other words, or part by part.
    pinned = [one.subject for one in gained if one.is_exact]
    for vague in test.expectations:
        if vague.is_exact or vague._replace(line=0) not in gained:
            continue
        parts = (f"{vague.subject}.", f"{vague.subject}[")
        if any(f"{subject}.".startswith(parts) for subject in pinned):
            continue
        # To rule out the old value is to expect something else, and not to expect less.
        if any(e.is_exact and e.subject == vague.subject and e.value != vague.value for e in lost):
            yield vague.line


def _pair(before: Sequence[Test], after: Sequence[Test]) -> dict[Test, Test]:
    """Each test that is not new, with its earlier self."""
    earlier: dict[Test, Test] = {}
    for likeness in _LIKENESSES:
        taken = set(earlier.values())
        free = defaultdict[object, list[Test]](list)
        for old in before:
            if old not in taken and (key := likeness(old)):
                free[old.is_suite, key].append(old)
        for test in after:
            if test not in earlier and (alike := free[test.is_suite, likeness(test)]):
                earlier[test] = alike.pop(0)
    return earlier


def _focused(
    before: Sequence[Test], after: Sequence[Test], earlier: dict[Test, Test]
) -> Iterator[Weakening]:
    """A focused test that was rewritten beyond recognition is not newly focused."""
    paired = set(earlier.values())
    lost = sum(1 for old in before if old.focus and old not in paired)
    for test in (test for test in after if test.focus):
        old = earlier.get(test)
        if old is None and lost:
            lost -= 1
        elif old is None or not old.focus:
            yield Weakening("focused", test, test.focus)


def _skippers(tests: Sequence[Test]) -> dict[Test, Test]:
    """Each test that does not run, with the outermost suite or test that skips it."""
    skipped: dict[Test, Test] = {}
    outer = None
    for test in tests:
        if outer is None or not _holds(outer, test):
            outer = test if test.skip else None
        if outer:
            skipped[test] = outer
    return skipped


def _holds(outer: Test, inner: Test) -> bool:
    is_below = len(inner.path) > len(outer.path) and inner.path[: len(outer.path)] == outer.path
    return is_below and inner.line in outer.lines


def _was_emptied(old: Test, test: Test) -> bool:
    """A function that is newly called may be where the assertions went."""
    return old.asserts and not test.asserts and test.body != old.body and test.calls <= old.calls


def _helper_asserts(test: Test, edit: FileEdit, facts: Facts, language: Language) -> bool:
    """Whether the assertions may have moved into something that it calls in another file."""
    for other in facts.change.edits:
        source = other.unread().after
        if other.path == edit.path or other.deleted or source.entry.kind != "file":
            continue
        own = facts.syntax.language(source)
        if own and own.tests is language.tests:
            names = [name for name in test.calls if name in source.text]
            if not names:
                continue
            if facts.syntax.ask(source, questions.any_asserts, names):
                return True
    return False
