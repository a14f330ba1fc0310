"""Kotlin. Names are found through packages and imports, and calls are judged by the count and the
names of their arguments.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.kotlin.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.kotlin.indexer.declarations import read

    return read(root, reading)


def _project() -> type[Project]:
    from editgate.languages.kotlin.project import KotlinProject

    return KotlinProject


LANGUAGE = Language("kotlin", LEXICON, GRAMMAR, symbols=Symbols("kotlin", _read, _project))
