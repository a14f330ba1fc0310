"""Go's block scopes. A local is visible only after its declaration, so the reader binds its uses."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.symbols import Diagnostic, FileIndex, Kind, Path, Reference, Step, Symbol
from editgate.languages.go.facts import repeated

if TYPE_CHECKING:
    from tree_sitter import Node


class Scopes:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.text = reading.text
        self.module = FileIndex(reading.path)
        self.top = self.module.top
        self.blocks: list[dict[str, Symbol]] = []
        self.within = ""
        """The name of the outermost declaration that is being read."""
        self.unused: set[Symbol] = set()
        self._paths: dict[tuple[Symbol, tuple[Step, ...]], Path] = {}

    def path(self, scope: Symbol, steps: tuple[Step, ...]) -> Path:
        """Equal paths are one object, which is made and sent to the other process once."""
        if (path := self._paths.get((scope, steps))) is None:
            path = self._paths[scope, steps] = Path(scope, steps)
        return path

    @contextmanager
    def block(self) -> Iterator[None]:
        self.blocks.append({})
        yield
        for symbol in self.blocks.pop().values():
            if symbol in self.unused:
                message = f"`{symbol.name}` is declared but never used"
                self.diagnostic(
                    "unused-name", symbol.at, symbol.name, message, "use it, or remove it"
                )

    def diagnostic(self, rule: str, at: int, name: str, message: str, help: str) -> None:
        self.module.diagnostics.append(
            Diagnostic(rule, at, name, message, help, within=self.within)
        )

    def declare(self, node: Node, kind: Kind) -> Symbol:
        """In the innermost block, or else in the file."""
        if not self.blocks:
            return self.member(self.top, node, kind)
        name, at = self.text(node), node.start_byte
        symbol = Symbol("", "scope", at, self.top).add(name, kind, at)
        if name != "_":
            if first := self.blocks[-1].get(name):
                self.repeats(symbol, first)
            self.blocks[-1][name] = symbol
            self.module.locals.setdefault(name, []).append(at)
        return symbol

    def member(self, owner: Symbol, node: Node, kind: Kind) -> Symbol:
        name = self.text(node)
        if name == "_" or (name == "init" and owner is self.top):
            return Symbol(name, kind, node.start_byte, owner)
        earlier = [other for other in owner.named(name) if "import" not in other.flags]
        symbol = owner.add(name, kind, node.start_byte)
        if earlier:
            self.repeats(symbol, earlier[0])
        return symbol

    def repeats(self, symbol: Symbol, first: Symbol) -> None:
        line = self.reading.data.count(b"\n", 0, first.at) + 1
        within = symbol.owner.name if symbol.owner else ""
        self.module.diagnostics.append(repeated(symbol, f"on line {line}", within, first.at))

    def local(self, name: str) -> Symbol | None:
        for block in reversed(self.blocks):
            if name in block:
                return block[name]
        return None

    def count_as_used(self, name: str) -> None:
        if symbol := self.local(name):
            self.unused.discard(symbol)

    def name(self, node: Node, role: str = "") -> Path | None:
        name, start = self.text(node), node.start_byte
        if self.reading.data[start] != self.reading.written[start]:
            # The grammar was shown a stand-in for one of these, which a local may be named too.
            self.count_as_used("new")
            self.count_as_used("make")
            return None
        if symbol := self.local(name):
            self.unused.discard(symbol)
            return self.path(symbol.owner or self.top, (name,))
        if name == "_":
            return None
        path = self.path(self.top, (name,))
        self.module.references.append(Reference(path, start, role))
        return path


def then(path: Path | None, step: str) -> Path | None:
    return path and Path(path.scope, (*path.steps, step))


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def named(node: Node, field: str = "name") -> list[Node]:
    """The grammar gives the commas of a list the field's name too."""
    return [child for child in node.children_by_field_name(field) if child.is_named]
