"""The files that Go's `//go:embed` takes in."""

from __future__ import annotations

import re
from itertools import takewhile
from posixpath import dirname

from editgate.languages.paths.literals import ask, descendants, offset
from editgate.languages.paths.mention import Item, Mention, is_glob, places
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.model.tree import Tree
from editgate.syntax.nodes import text_of
from editgate.syntax.trees import Parsed

_DIRECTIVE = "//go:embed "


def read(source: Source, tree: Tree) -> list[Item]:
    return ask("go", source.text, _patterns, source.path) if _DIRECTIVE in source.text else []


def _patterns(_: Language, tree: Parsed, path: str) -> list[Item]:
    found: list[Item] = []
    for comment in descendants(tree.root, "comment"):
        text = text_of(comment)
        words = re.finditer(r'"[^"]*"|`[^`]*`|\S+', text) if text.startswith(_DIRECTIVE) else ()
        for word in list(words)[1:]:
            parts = word[0].strip('"`').removeprefix("all:").split("/")
            fixed = "/".join(takewhile(lambda part: not is_glob(part), parts))
            at = offset(tree, comment) + text.index(fixed, word.start())
            found.append(Mention(fixed, at, "`go:embed`", places([dirname(path)], fixed)))
    return found
