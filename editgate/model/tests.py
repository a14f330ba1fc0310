"""A test, or a suite of them, as far as it can be weakened."""

from __future__ import annotations

from editgate.records import NamedTuple


class Switch(NamedTuple):
    """Code that decides whether a test runs."""

    line: int
    text: str
    """The part of it that is on that line."""


class Expectation(NamedTuple):
    """What an assertion demands of one value."""

    subject: str
    """The value's code, without spaces."""
    is_exact: bool
    value: str = ""
    """What it must equal if this is exact, and else a value that is ruled out."""
    line: int = 0


class Test(NamedTuple):
    path: tuple[str, ...]
    """The names of its suites, and then its own. It is empty for the file itself."""
    lines: range
    line: int
    """Where it is named."""
    is_suite: bool = False
    skip: Switch | None = None
    """What skips it whatever the circumstances."""
    focus: Switch | None = None
    """What keeps the other tests from running."""
    asserts: bool = False
    """It reaches an assertion that can fail, in its body or in a helper in its file."""
    calls: frozenset[str] = frozenset()
    """The names that it calls. Any of them may assert, out of sight."""
    body: int = 0
    """A checksum that survives renaming and indenting. It is 0 for an empty body."""
    expectations: tuple[Expectation, ...] = ()
