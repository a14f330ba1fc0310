"""Names that a program gives to the Python files that it runs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.syntax.nodes import field, nodes_spelling, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_IPYTHON = "display get_ipython In Out _ __ ___"
_DATABRICKS = "dbutils displayHTML display dlt getArgument sc spark sql sqlContext table udf"
_SCONS = """ARGLIST ARGUMENTS Action AddOption Alias AllowSubstExceptions AlwaysBuild BUILD_TARGETS
BoolVariable Builder COMMAND_LINE_TARGETS CacheDir Clean Command Configure Copy Decider Default
DefaultEnvironment Delete Depends Dir EnsurePythonVersion EnsureSConsVersion Entry EnumVariable
Environment Execute Exit Export File Flatten GetOption Glob Help Import Install Library ListVariable
Mkdir Move Object PathVariable Platform Program Progress Repository Requires Return SConscript
Scanner SetOption SharedLibrary SideEffect Split StaticLibrary Tool Touch Value Variables VariantDir"""

_EVERYWHERE = """WindowsError __builtins__ __compiled__ get_ipython __IPYTHON__ reveal_type
reveal_locals __annotate__ __firstlineno__ __type_params__ __classdict__ _IncompleteInputError"""
_BY_PATH = {
    r"(?:^|/)__init__\.pyi?$": "__path__",
    r"\.ipynb$": f"{_IPYTHON} {_DATABRICKS}",
    r"(?:^|/)(?:SCon(?:struct|script)|SCsub)": _SCONS,
    r"(?:^|/)conf\.py$": "tags",
    r"(?:jupyter|ipython)\w*_config\.py$": "c get_config load_subconfig",
    r"(?:^|/)lit(?:\.\w+)*\.cfg(?:\.py)?$": "config lit_config",
}
_CELL_MARKERS = ("# %%", "# In[")


def host_names(path: str, root: Node, data: bytes) -> set[str]:
    """Returns the names that a file may use unbound, judging by its path and its code."""
    lists = [names for pattern, names in _BY_PATH.items() if re.search(pattern, path)]
    for node in nodes_spelling(
        root, data, b"# %%", b"# In[", b"# Databricks", b"Import", b"snakemake"
    ):
        lists += _shown_by(node)
    return {name for names in (_EVERYWHERE, *lists) for name in names.split()}


def _shown_by(node: Node) -> Iterator[str]:
    """Yields the lists of names of the hosts that a comment or an identifier gives away."""
    text, parent = text_of(node), node.parent
    if node.type == "comment" and node.start_point.column == 0:
        if text.startswith(_CELL_MARKERS):
            yield from (_IPYTHON, _DATABRICKS)
        elif node.start_byte == 0 and text.startswith("# Databricks notebook source"):
            yield _DATABRICKS
    elif node.type == "identifier" and parent:
        if text == "snakemake" and field(parent, "attribute") in ("input", "output", "params"):
            yield text
        elif text == "Import" and parent.type == "call":  # SCons binds the names that it lists.
            yield from re.findall(r"\w+", field(parent, "arguments"))
            if node.start_point.column == 0:
                yield _SCONS
