"""What a Dockerfile takes from its build context."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from editgate.languages.located import from_json, texts
from editgate.languages.paths.mention import Mention, is_glob, places
from editgate.model.source import Source
from editgate.model.tree import Tree, folders_above

NAME = (
    r"(?:[^/]+[._-])?(?:[Dd]ocker|[Cc]ontainer)file"
    r"(?![^/]*\.(?:dockerignore|md|rst|txt|in|j2|jinja|te?mpl(?:ate)?|tpl|py|[jt]s|go|rs|rb|json)$)"
    r"(?:[._-][^/]+)?"
)
_WORD = r"""(?:"[^"]*"|'[^']*'|\S)+"""
_HEREDOC = r"""\d*<<-?(?P<quote>["']?)(?P<end>[^<"']+)(?P=quote)"""

Word = tuple[str, int]


def read(source: Source, tree: Tree) -> Iterator[Mention]:
    contexts = list(folders_above(source.path))
    for start, text in _instructions(source.text):
        (keyword, _), *words = _words(text)
        keyword = keyword.upper()
        flags = list(takewhile(lambda word: word[0].startswith("--"), words))
        if keyword == "RUN":
            found = list(_mounted(flags))
        elif keyword in ("COPY", "ADD") and not any(f.startswith("--from") for f, _ in flags):
            found = _operands(text, words[len(flags) :])[:-1]
        else:
            continue
        for path, at in found:
            # BuildKit lets a wildcard match nothing, as long as its folder is there.
            fixed = "/".join(takewhile(lambda part: not is_glob(part), path.split("/")))
            where = places(contexts, fixed.lstrip("/"))
            yield Mention(fixed, start + at, f"`{keyword}`", where, floats=True)


def _instructions(text: str) -> Iterator[tuple[int, str]]:
    """Each with its offset. Continuations and comments are blanked, so that positions hold."""
    directive = re.match(r"(?i)(?:#\s*\w+\s*=.*\n)*?#\s*escape\s*=\s*(\S)", text)
    escape = directive[1] if directive else "\\"
    at, pending = 0, ""
    heredocs: list[str] = []
    lines = text.split("\n")
    ends = {line.lstrip("\t") for line in lines}
    for line in lines:
        at += len(line) + 1
        if heredocs:
            heredocs = heredocs[line.lstrip("\t") == heredocs[0] :]
        elif not line.strip() or line.lstrip().startswith("#"):
            pending += " " * (len(line) + 1)
            continue
        elif line.rstrip().endswith(escape):
            pending += line.rstrip()[:-1].ljust(len(line) + 1)
        else:
            whole, pending = f"{pending}{line} ", ""
            yield at - len(whole), whole
            words = re.findall(_WORD, re.sub(r"(<<-?)\s+", r"\1", whole))
            openers = (re.fullmatch(_HEREDOC, word) for word in words)
            # The shift in `$((1 << 2))` opens nothing.
            heredocs = [opener["end"] for opener in openers if opener and opener["end"] in ends]


def _words(text: str) -> list[Word]:
    found = re.finditer(_WORD, text)
    return [(re.sub("[\"']", "", word[0]), word.start() + (word[0][0] in "\"'")) for word in found]


def _operands(text: str, words: list[Word]) -> list[Word]:
    start = words[0][1] if words else len(text)
    listed = from_json(text[start:]) if text.startswith("[", start) else None
    return [(path, start + path.at) for path in texts(listed)] if listed else words


def _mounted(flags: list[Word]) -> Iterator[Word]:
    for flag, at in flags:
        name, _, rest = flag.partition("=")
        fields = {key: value for key, _, value in (f.partition("=") for f in rest.split(","))}
        path = fields.get("source") or fields.get("src")
        if name == "--mount" and fields.get("type", "bind") == "bind" and "from" not in fields:
            if path:
                yield path, at + flag.index(f"={path}") + 1
