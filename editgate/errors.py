"""The failures that editgate expects."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

OUT_OF_TIME = "the hook's time ran out; `editgate check --worktree` has no limit"


class CannotCheck(ValueError):
    """No verdict is possible. The message is one sentence that names the way out.

    `detail` holds lines to show under it, such as the text nearest to a hunk that did not apply.
    """

    def __init__(self, kind: str, message: str, detail: str = "") -> None:
        super().__init__(kind, message, detail)
        self.kind = kind
        self.message = message
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.message}\n{self.detail}" if self.detail else self.message


class Unverifiable(Exception):
    """One file cannot be read or parsed here. The other files are still checked."""


class TooDeep(Unverifiable):
    """A file's syntax tree has more levels than the limit."""


class TooLarge(Unverifiable):
    """A file that was not read for its size. `read` does so all the same."""

    def __init__(self, message: str, size: int, read: Callable[[], bytes]) -> None:
        super().__init__(message)
        self.size = size
        self.read = read


class OutOfTime(Exception):
    """A check has reached its deadline.

    It is no `Unverifiable`, since nothing may go on as if the file that was asked for were unreadable.
    """

    def __str__(self) -> str:
        return OUT_OF_TIME


def nearest(word: str, known: Iterable[str]) -> str:
    """The known word that a mistyped one most likely means."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(word, list(known), 1, 0)), "")


def first_few(names: Sequence[str], shown: int) -> str:
    more = len(names) - shown
    return ", ".join(names[:shown]) + f" and {more:,} more" * (more > 0)
