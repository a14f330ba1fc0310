"""Turns an index into plain data and back, for the cache and for the parser processes.

Loading runs no code. Symbols and paths form a graph, so each is written once in a table, and is
referred to elsewhere by its row.
"""

from __future__ import annotations

import marshal
from functools import cache
from importlib import import_module
from typing import Any

from editgate.index.signatures import Arguments, Parameter, Signature
from editgate.index.symbols import FileIndex, Import, Path, Reference, Symbol

_SCALARS = frozenset({str, int, bool, type(None), set, frozenset})  # A set holds only scalars.
_LINKS = ("owner", "members", "value", "returns", "bases", "takes", "signature")
_new: Any = tuple.__new__


def encode(index: FileIndex, *, bodies: bool) -> bytes:
    writer = _Writer()
    wanted = (name for name in vars(index) if bodies or name not in index.BODY_FIELDS)
    fields = {name: writer.value(getattr(index, name)) for name in sorted(wanted)}
    rows = []
    for symbol in writer.symbols:  # Writing a row may add more symbols.
        rows.append(writer.row(symbol))
    return marshal.dumps((_name_of(type(index)), fields, rows, writer.paths))


def decode(data: bytes) -> FileIndex:
    name, fields, rows, path_rows = marshal.loads(data)
    symbols = [object.__new__(Symbol) for _ in rows]
    paths = [
        _new(Path, (symbols[scope], (_new(Import, start), *steps) if start else steps))
        for scope, start, steps in path_rows
    ]
    for symbol, (plain, owner, links) in zip(symbols, rows, strict=True):
        symbol.__dict__ = plain
        symbol.owner = None if owner is None else symbols[owner]
        if links:
            _link(symbol, links, symbols, paths)
    index: FileIndex = object.__new__(_named(name))
    index.__dict__ = {name: _value(field, symbols, paths) for name, field in fields.items()}
    index.symbols = symbols
    return index


class _Writer:
    def __init__(self) -> None:
        self.symbols: list[Symbol] = []
        self.paths: list[object] = []
        self._rows: dict[Symbol | Path, int] = {}

    def symbol(self, symbol: Symbol) -> int:
        row = self._rows.get(symbol)
        if row is None:
            row = self._rows[symbol] = len(self.symbols)
            self.symbols.append(symbol)
        return row

    def path(self, path: Path | None) -> int | None:
        if path is None:
            return None
        row = self._rows.get(path)
        if row is None:
            row = self._rows[path] = len(self.paths)
            scope, steps = path
            start = (*steps[0],) if steps and isinstance(steps[0], Import) else None
            self.paths.append((self.symbol(scope), start, steps[1:] if start else steps))
        return row

    def row(self, symbol: Symbol) -> object:
        plain = {name: value for name, value in vars(symbol).items() if name not in _LINKS}
        members, signature = symbol.members, symbol.signature
        rows = {name: [*map(self.symbol, alike)] for name, alike in (members or {}).items()}
        links = (
            None if members is None else rows,
            self.path(symbol.value),
            self.path(symbol.returns),
            symbol.bases and [*map(self.path, symbol.bases)],
            symbol.takes and [*map(self.path, symbol.takes)],
            signature and ([(*each,) for each in signature.parameters], *signature[1:]),
        )
        owner = symbol.owner and self.symbol(symbol.owner)
        return plain, owner, None if links == (None, None, None, (), (), None) else links

    def value(self, value: Any) -> tuple[str, Any]:
        """Encodes one field of an index, with a tag that says how to load it."""
        kind = type(value)
        if kind in _SCALARS or (kind is list and _SCALARS.issuperset(map(type, value))):
            return "", value
        if kind is Symbol:
            return "symbol", self.symbol(value)
        if kind is Path:
            return "path", self.path(value)
        if kind is range:
            return "range", (value.start, value.stop)
        if kind is list and type(value[0]) is Reference:
            return "references", [
                (self.path(path), at, role, given and (*given,), *rest)
                for path, at, role, given, *rest in value
            ]
        items = [*map(self.value, value.values() if kind is dict else value)]
        if kind in (dict, list, tuple) and not any(tag for tag, _ in items):
            return "", value
        if kind is dict:
            return "dict", dict(zip(value, items, strict=True))
        return kind.__name__ if kind in (list, tuple) else _name_of(kind), items


def _link(symbol: Symbol, links: Any, symbols: list[Symbol], paths: list[Path]) -> None:
    members, value, returns, bases, takes, signature = links
    if members is not None:
        symbol.members = {name: [symbols[row] for row in rows] for name, rows in members.items()}
    if value is not None:
        symbol.value = paths[value]
    if returns is not None:
        symbol.returns = paths[returns]
    if bases:
        symbol.bases = tuple([paths[row] for row in bases])
    if takes:
        symbol.takes = tuple([None if row is None else paths[row] for row in takes])
    if signature:
        parameters = tuple([_new(Parameter, each) for each in signature[0]])
        symbol.signature = _new(Signature, (parameters, *signature[1:]))


def _value(tagged: tuple[str, Any], symbols: list[Symbol], paths: list[Path]) -> Any:
    tag, value = tagged
    if not tag:
        return value
    if tag == "symbol":
        return symbols[value]
    if tag == "path":
        return paths[value]
    if tag == "range":
        return range(*value)
    if tag == "references":
        return [
            _new(Reference, (paths[path], at, role, given and _new(Arguments, given), level, spare))
            for path, at, role, given, level, spare in value
        ]
    if tag == "dict":
        return {key: _value(item, symbols, paths) for key, item in value.items()}
    items = [_value(item, symbols, paths) for item in value]
    return items if tag == "list" else _new(tuple if tag == "tuple" else _named(tag), items)


def _name_of(kind: type) -> str:
    return f"{kind.__module__.removeprefix('editgate.')}:{kind.__name__}"


@cache
def _named(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(import_module(f"editgate.{module}"), attribute)
