"""C#. Types are found by what the files in a project's sight declare, and calls are judged by the
count and the names of their arguments.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.csharp.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.csharp.indexer.declarations import read

    return read(root, reading)


def _project() -> type[Project]:
    from editgate.languages.csharp.project import CSharpProject

    return CSharpProject


LANGUAGE = Language("csharp", LEXICON, GRAMMAR, symbols=Symbols("csharp", _read, _project))
