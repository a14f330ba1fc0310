"""The shell that starts editgate: writing a portable line, and recognising a call."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from itertools import pairwise

from editgate.records import NamedTuple

BLOCK = re.compile(rb"(?ms)^ *# >>> editgate.*?^ *# <<< editgate\r?\n")
# PYTHONPATH could make Python run the code that is being checked. Type checkers still search it.
_SET_ASIDE = "EDITGATE_PYTHONPATH=${PYTHONPATH-} PYTHONPATH= "
_OPENERS = ("if", "case", "for", "while", "until", "{")
_CLOSERS = ("fi", "esac", "done", "}")
_LEADING = ("if", "then", "else", "elif", "do", "{", "!", "env", "exec")


class Call(NamedTuple):
    """A command that runs a check."""

    program: str
    """Its first word, such as `editgate`, `uvx`, or `editgate_run` in a marked block."""
    arguments: list[str]
    """What editgate is given, from `check` or `git-hook` on."""


def portable_line(arguments: str) -> str:
    """A colleague who lacks editgate is told so, and can still commit."""
    run = f"{_SET_ASIDE}editgate {arguments} || exit"
    absent = "echo editgate is not installed, so this change was NOT checked. >&2"
    return f"if command -v editgate >/dev/null; then {run}; else {absent}; fi"


def with_line(script: str, arguments: str) -> str:
    """A script that runs editgate. A line of ours is brought up to date; the user's own call stays."""
    ours = portable_line(arguments)
    pattern = re.escape(portable_line("\0")).replace("\0", "[^|;]*")
    pattern = pattern.replace(re.escape(_SET_ASIDE), f"(?:{re.escape(_SET_ASIDE)})?")
    updated, found = re.subn(pattern, lambda _: ours, script)
    return updated if found or call_in(script) else "; ".join(filter(None, (ours, script)))


def call_in(script: str) -> Call | None:
    for words in commands(script):
        for index, (program, action) in enumerate(pairwise(words), 1):
            name = program.rpartition("/")[2]
            if name in ("editgate", "editgate_run") and action in ("check", "git-hook"):
                return Call(words[0], words[index:])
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
                is_script = words[:2] in (["sh", "-c"], ["bash", "-c"]) and words[2:]
                yield from commands(words[2]) if is_script else [words]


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
