"""The syntax of `go.mod` and `go.work`: one directive to a line, or a group of them in brackets."""

from __future__ import annotations

import re

from editgate.languages.spec import Language
from editgate.records import NamedTuple
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import Lexicon
from editgate.syntax.lexical import SLASH_COMMENT, quoted

_TOKEN = re.compile(r"""//.*|"(?:[^"\\]|\\.)*"|`[^`]*`|[()]|(?:(?!//)[^\s()])+""")
# How many words follow each verb. Go adds verbs, so one that is not here is left alone.
_WORDS = {"module": 1, "go": 1, "toolchain": 1, "use": 1, "tool": 1, "require": 2, "exclude": 2}


class ModFile(NamedTuple):
    directives: dict[int, list[str]]
    """By line, each as a verb and at least one more word, with groups spelled out."""
    errors: list[SyntaxDiagnostic]


def parse(text: str) -> ModFile:
    file = ModFile({}, [])
    group: list[str] = []
    opened = 0
    for number, line in enumerate(text.split("\n"), 1):
        words = [word.strip('"`') for word in _TOKEN.findall(line) if not word.startswith("//")]
        if not words or words[1:] == ["(", ")"]:
            continue
        if words[1:] == ["("] and not group:
            group, opened = words[:1], number
        elif words == [")"] and group:
            group = []
        else:
            verb, *rest = group + words
            if not rest or {"(", ")"} & {*words} or len(rest) != _WORDS.get(verb, len(rest)):
                file.errors.append(
                    SyntaxDiagnostic(number, 1, f"this is not a whole `{verb}` directive")
                )
            else:
                file.directives[number] = [verb, *rest]
    if group:
        file.errors.append(SyntaxDiagnostic(opened, 1, f"this `{group[0]}` group is never closed"))
    return file


LANGUAGE = Language(
    "gomod", Lexicon(SLASH_COMMENT, *quoted('"')), parse=lambda source: parse(source.text).errors
)
