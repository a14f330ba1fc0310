"""PHP. Classes are found through namespaces and Composer, and calls are judged by their arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.php.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.index.project import Project
    from editgate.index.reading import Reading
    from editgate.index.symbols import FileIndex


def _read(root: Node, reading: Reading) -> FileIndex:
    from editgate.languages.php.indexer.declarations import read

    return read(root, reading)


def _project() -> type[Project]:
    from editgate.languages.php.project import PhpProject

    return PhpProject


LANGUAGE = Language("php", LEXICON, GRAMMAR, symbols=Symbols("php", _read, _project))
