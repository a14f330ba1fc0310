"""The shell that starts editgate: writing a portable line, and recognising a call."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise

BLOCK = re.compile(rb"(?ms)^ *# >>> editgate.*?^ *# <<< editgate\r?\n")
_OPENERS = ("if", "case", "for", "while", "until", "{")
_CLOSERS = ("fi", "esac", "done", "}")
_LEADING = ("if", "then", "else", "elif", "do", "{", "!")


def portable_line(arguments: str) -> str:
    """A colleague who lacks editgate is told so, and can still commit."""
    absent = "echo editgate is not installed, so this change was NOT checked. >&2"
    return (
        f"if command -v editgate >/dev/null; then editgate {arguments} || exit; else {absent}; fi"
    )


def with_line(script: str, arguments: str) -> str:
    """A script that runs editgate. A line of ours gets the new flags; the user's own call stays."""
    ours = portable_line(arguments)
    start, end = map(re.escape, portable_line("\0").split("\0"))
    updated, found = re.subn(f"{start}[^|;]*{end}", lambda _: ours, script)
    return updated if found or editgate_in(script) else "; ".join(filter(None, (ours, script)))


def editgate_in(script: str) -> str | None:
    """The first word of the command that runs a check, such as `editgate` or `uvx`."""
    for words in commands(script):
        for program, action in pairwise(words):
            name = program.rpartition("/")[2]
            if name in ("editgate", "editgate_run") and action in ("check", "git-hook"):
                return words[0]
    return None


def commands(script: str) -> Iterator[list[str]]:
    """The simple commands that can be reached, and whose failure is not thrown away."""
    depth = 0
    for line in script.replace("\\\n", " ").splitlines():
        parts = _split(line)
        for index, (joint, words) in enumerate(parts):
            depth += sum(w in _OPENERS for w in words[:2]) - (words[0] in _CLOSERS)
            if words[0] == "exit" and depth == 0 and joint in ("", ";"):
                return
            while words and (words[0] in _LEADING or "=" in words[0]):
                words = words[1:]
            is_ignored = parts[index + 1 : index + 2] in ([("||", ["true"])], [("||", [":"])])
            if words and words[0] not in ("echo", "printf", ":") and not is_ignored:
                yield words


def _split(line: str) -> list[tuple[str, list[str]]]:
    """Each command of a line, with the operator before it."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=";&|")
    lexer.whitespace_split = True
    parts: list[tuple[str, list[str]]] = [("", [])]
    try:
        for word in lexer:
            if word in (";", ";;", "&&", "||", "|"):
                parts.append((word, []))
            else:
                parts[-1][1].append(word)
    except ValueError:  # A string that goes on in the next line.
        pass
    return [part for part in parts if part[1]]
