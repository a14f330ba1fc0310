"""Java."""

from __future__ import annotations

from typing import TYPE_CHECKING

from editgate.languages.java.syntax import GRAMMAR, LEXICON
from editgate.languages.spec import Language, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node

    from editgate.languages.project import Project, Resolver
    from editgate.languages.reading import Reading
    from editgate.model.symbols import Module


def _read(root: Node, reading: Reading) -> Module:
    from editgate.languages.java.symbols import read

    return read(root, reading)


def _project(program: Resolver) -> Project:
    from editgate.languages.java.project import JavaProject

    return JavaProject(program)


LANGUAGE = Language("java", LEXICON, GRAMMAR, symbols=Symbols("java", _read, _project))
