"""gitignore patterns. The pathspec library takes longer to import than a whole check takes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import join

from editgate.model.tree import Tree

_PIECE = r"(?:^|(?<=/))\*\*(?:/|$)|\*+|\[[!^]?\]?[^\]]*\]|\\.|."
_STAR, _FOLDERS = "[^/]*?", "(?:[^/]++/)*?"


@cache
def _compile(pattern: str) -> re.Pattern[str]:
    runs: list[list[str]] = [[""]] + [[""]] * ("/" not in pattern)
    for piece in _translated(pattern.removeprefix("/")):
        if piece == _FOLDERS:
            runs.append([""])
        elif piece == _STAR:
            runs[-1].append("")
        else:
            runs[-1][-1] += piece
    # A run ends with a slash or with the path, so its last part is tried until it fits there.
    runs[-1][-1] += r"\Z"
    try:
        return re.compile(_joined(_FOLDERS, [_joined(_STAR, run) for run in runs]), re.DOTALL)
    except re.error:  # A range such as [z-a] matches nothing in git either.
        return re.compile("(?!)")


def _joined(wildcard: str, parts: list[str]) -> str:
    """Puts each part at the first place where it fits, and never tries a later one.

    A later place would only leave less for the next wildcard to skip. Trying them all takes
    exponential time.
    """
    return parts[0] + "".join(f"(?>{wildcard}{part})" for part in parts[1:])


def _translated(pattern: str) -> Iterator[str]:
    """Yields a regular expression for each piece of a pattern."""
    for found in re.finditer(_PIECE, pattern):
        piece = found[0]
        if piece == "**/":
            yield _FOLDERS
        elif piece == "**" and found.end() == len(pattern) and pattern[:-2][-1:] in "/":
            yield ".+"
        elif piece.startswith("*"):
            yield _STAR
        elif piece == "?":
            yield "[^/]"
        elif piece.startswith("[") and len(piece) > 2:
            negated = piece[1] in "!^"
            members = re.escape(piece[1 + negated : -1]).replace(r"\-", "-")
            yield f"(?!/)[{'^' * negated}{members}]"
        else:
            yield re.escape(piece[-1])


def matches(pattern: str, path: str) -> bool:
    """Whether one pattern names this very path, as in `.gitattributes`."""
    return _compile(pattern).fullmatch(path) is not None


def folders(tree: Tree, folder: str, parts: list[str], *, hidden: bool) -> Iterator[str]:
    """The folders that a workspace's pattern names. `hidden` lets a wildcard match a first dot."""
    if not parts or parts == ["."]:
        yield folder
        return
    first = parts[0]
    if first == "**":
        yield from folders(tree, folder, parts[1:], hidden=hidden)
    for name, kind in tree.entries(folder).items():
        if kind == "folder" and name != "node_modules" and matches(first, name):
            if hidden or first.startswith(".") or not name.startswith("."):
                yield from folders(tree, join(folder, name), parts[first != "**" :], hidden=hidden)


def example(pattern: str) -> str:
    """A name that a pattern with no slash matches, as a rule. A closing `*` adds nothing to it."""
    pieces = re.findall(_PIECE, pattern.rstrip("*"))
    return "".join(
        next((c for c in piece + "x_0" if c not in "*?[]\\" and matches(piece, c)), "x")
        for piece in pieces
    )


def verdict(patterns: Iterable[str], path: str, *, is_folder: bool) -> bool | None:
    """What the last pattern that names this very path says: True to ignore, False to keep."""
    result = None
    for line in patterns:
        pattern = line.rstrip()
        if not pattern or pattern.startswith("#") or (pattern.endswith("/") and not is_folder):
            continue
        if matches(pattern.removeprefix("!").removesuffix("/"), path):
            result = not pattern.startswith("!")
    return result


class PatternList:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = list(patterns)
        self._folders: dict[str, bool] = {"": False}

    def covers(self, path: str) -> bool:
        """Whether it ignores a file, or a folder that holds it."""
        in_ignored = self._covers_folder(path.rpartition("/")[0])
        return in_ignored or bool(verdict(self._patterns, path, is_folder=False))

    def _covers_folder(self, folder: str) -> bool:
        if folder not in self._folders:
            in_ignored = self._covers_folder(folder.rpartition("/")[0])
            self._folders[folder] = in_ignored or bool(
                verdict(self._patterns, folder, is_folder=True)
            )
        return self._folders[folder]


def covers(patterns: Iterable[str], path: str) -> bool:
    return PatternList(patterns).covers(path)
