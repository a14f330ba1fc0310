"""The state of one pass over a file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import (
    new_scope,
    parts,
)
from editgate.index.signatures import Arguments
from editgate.index.symbols import Kind, Path, Step, Symbol
from editgate.languages.javascript.facts import ScriptIndex
from editgate.languages.javascript.indexer.spelling import decimal, unescaped
from editgate.records import NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

Handler = Callable[["Walk", "Node", Symbol], "Path | None"]
"""Reads a node in a scope. For an expression, it gives the path to its value if there is one."""
FUNCTION = frozenset({"function"})
"""Flags a scope whose code runs later than the code around it, and that `var` does not leave."""
_TYPE = attrgetter("type")
DECLARATION_FILES = (".d.ts", ".d.mts", ".d.cts")


class Use(NamedTuple):
    """A reference whose first name is not looked up yet, since it may be declared further down."""

    path: Path
    at: int
    role: str
    arguments: Arguments | None
    optional: bool
    is_type: bool
    runs: bool
    """Whether it is evaluated where it stands, and not later or only by the compiler."""


class Definition(NamedTuple):
    block: int
    name: str
    sort: str
    at: int
    scope: Symbol


class Walk:
    def __init__(self, root: Node, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        self.reading = reading
        self.text = self._unescaped_text if b"\\u" in reading.data else reading.text
        self.handlers = handlers
        self.module = ScriptIndex(reading.path)
        self.top = self.module.top
        self.exports = self.module.exports = Symbol("", "module", 0, None, reading.path)
        self.exports.members = {}
        self.globals = Symbol("<global>", "extension", 0, self.top)
        self.is_component = reading.path.endswith((".vue", ".svelte"))
        self.is_module = reading.path.endswith((".mjs", ".mts")) or is_es_module(root)
        self.is_commonjs = False
        self.needs_commonjs = False
        """Whether it uses `require` or `exports` outside any function or block."""
        self.reads_bodies = reading.bodies or not (self.is_module and self.module.typed)
        """Except in a typed module, a function may change what its file declares."""
        self.is_declaration_file = reading.path.endswith(DECLARATION_FILES)
        self.is_rewritten = reading.written != reading.data

        self.uses: list[Use] = []
        self.commonjs_names: list[tuple[Node, Symbol]] = []
        self.definitions: list[Definition] = []
        self.scopes = [self.top]
        self.lexical: set[Symbol] = set()
        """The symbols that cannot be read above their declarations, such as those of `let`."""
        self.implemented: list[tuple[Symbol, Node, Path]] = []
        """Each class with an interface that it names."""
        self.tested: set[str] = set()
        """Names whose existence the file asks about."""
        self.suppressed: list[range] = []
        """Where a comment says that a name may be missing, or the grammar misreads the code."""
        self.reactive: list[range] = []
        """The left side of each `$: total = a + b`, with which Svelte declares a name."""
        self.whole_export = ""
        """The `a` of `export = a`."""
        self.misread_types: set[int] = set()
        """Where the grammar takes the name of a type for a value."""

        # Where the pass is.
        self.block = 0
        self.depth = 0
        self.this: Path | None = None
        self.this_class: Symbol | None = None
        self.result: Node | None = None
        """The declared type of what the function returns."""
        self.ambient = self.is_declaration_file
        self.runs = True
        self.may_fail = False
        self.narrowed: set[tuple[Step, ...]] = set()
        """What the outermost function has so far tested for a narrower type."""
        self.probed: set[str] = set()
        """The properties that it has so far read in a way that cannot throw."""

    def note_commonjs(self, scope: Symbol) -> None:
        self.is_commonjs = True
        self.needs_commonjs |= scope is self.top

    @property
    def counts_arguments(self) -> bool:
        """Whether a compiler refuses a call with too few or too many arguments."""
        return self.module.typed or (self.is_component and self.reading.language != "javascript")

    def visit(self, node: Node | None, scope: Symbol) -> Path | None:
        if node is None:
            return None
        if handler := self.handlers.get(node.type):
            return handler(self, node, scope)
        if node.named_child_count:
            for child in node.named_children:
                self.visit(child, scope)
        return None

    def children(self, node: Node | None, scope: Symbol) -> None:
        for child in node.named_children if node else ():
            self.visit(child, scope)

    def fields(self, node: Node, scope: Symbol, *names: str) -> None:
        for name in names:
            self.visit(node.child_by_field_name(name), scope)

    def statements(self, block: Node | None, scope: Symbol) -> None:
        outer, self.block = self.block, block.start_byte + 1 if block else 0
        self.children(block, scope)
        self.block = outer

    def scope(self, outer: Symbol, node: Node, name: str = "") -> Symbol:
        scope = new_scope(outer, node, name)
        self.scopes.append(scope)
        return scope

    def declare(self, owner: Symbol, name: Node | str, kind: Kind, at: int = 0) -> Symbol:
        if isinstance(name, str):
            return owner.add(name, kind, at)
        return owner.add(self.key(name), kind, name.start_byte)

    def define(self, name: Node, sort: str, scope: Symbol, block: int | None = None) -> None:
        """Notes a definition that may clash with another in the same block."""
        where = self.block if block is None else block
        self.definitions.append(Definition(where, self.key(name), sort, name.start_byte, scope))

    def use(
        self,
        path: Path,
        node: Node,
        role: str,
        arguments: Arguments | None = None,
        *,
        optional: bool = False,
        is_type: bool = False,
    ) -> None:
        if not (self.is_rewritten and self.reading.has_stand_in(node)):
            optional = optional or self.may_fail
            runs = self.runs and not self.ambient and not is_type
            self.uses.append(Use(path, node.start_byte, role, arguments, optional, is_type, runs))

    def is_suppressed(self, at: int) -> bool:
        return bool(self.suppressed) and any(at in span for span in self.suppressed)

    def key(self, name: Node) -> str:
        """Returns the name that an identifier, a string or a number stands for."""
        text, sort = self.text(name), name.type
        if sort in ("string", "template_string"):
            return unescaped(text[1:-1])
        return decimal(text) if sort == "number" else text

    def _unescaped_text(self, node: Node) -> str:
        text = self.reading.text(node)
        return unescaped(text) if "identifier" in node.type else text

    @contextmanager
    def failing(self, may_fail: bool = True) -> Iterator[None]:
        outer, self.may_fail = self.may_fail, self.may_fail or may_fail
        yield
        self.may_fail = outer

    @contextmanager
    def not_running(self) -> Iterator[None]:
        outer, self.runs = self.runs, False
        yield
        self.runs = outer


def is_es_module(root: Node) -> bool:
    return any(child.type in ("import_statement", "export_statement") for child in root.children)


def first(node: Node | None) -> Node | None:
    return next(iter(parts(node)), None)


def has(node: Node, *types: str) -> bool:
    return not frozenset(types).isdisjoint(map(_TYPE, node.children))
