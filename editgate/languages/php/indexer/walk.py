"""PHP's table of node types, its hooks for the binder, and how a written name becomes a path."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from editgate.index.binder import Binder, Handler, Table
from editgate.index.reading import Reading
from editgate.index.scopes import parts, then
from editgate.index.signatures import Arguments
from editgate.index.symbols import INSTANCE, SELF, SUPER, Import, Path, Reference, Symbol, word_of
from editgate.model.report import Severity
from editgate.records import NamedTuple
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_TABLE = Table(
    names="",
    parentheses="parenthesized_expression",
    ignored="attribute_list namespace_use_declaration",
    hoisted=True,
    unique_in="",
)
NAMES = ("name", "qualified_name", "relative_name", "relative_scope")
# The grammar takes these for classes, at least when they have a capital.
_KEYWORDS = frozenset(
    """array bool callable false float int iterable mixed never null object string true
    void""".split()
)


def child(node: Node | None, *kinds: str) -> Node | None:
    return next((part for part in node.children if part.type in kinds), None) if node else None


class Context(NamedTuple):
    """What `$this` and `self` mean in the code that is being read."""

    cls: Symbol | None = None
    is_rebound: bool = False
    has_object: bool = True


class Walk(Binder):
    def __init__(self, reading: Reading, handlers: Mapping[str, Handler]) -> None:
        super().__init__(reading, _TABLE, handlers)
        self.context = Context()
        self.aliases: dict[str, Symbol] = {}
        """What each `use` brought in, by its step in lower case."""
        self.needed: dict[Symbol, Severity] = {}
        """The imports that are used. One that is not loads nothing."""
        self.tested: set[str] = set()
        """The words, in lower case, that the file gives to `class_exists` and the like."""

    def keyword(self, argument: Node) -> str:
        name = argument.child_by_field_name("name")
        return text_of(name) if name else ""

    def arguments(self, call: Node, listed: Node | None, scope: Symbol) -> Arguments | None:
        counted = super().arguments(call, listed, scope)
        has_spread = any(child(part, "variadic_unpacking") for part in parts(listed))
        if has_spread or child(listed, "variadic_placeholder"):
            return Arguments(more_positions=True, more_keywords=True)
        return counted

    def full_name(self, written: str, suffix: str = "") -> Path:
        namespace, _, name = written.strip("\\").rpartition("\\")
        return Path(self.module.top, (Import(namespace), name + suffix))

    def note(
        self,
        path: Path | None,
        node: Node,
        role: str = "",
        arguments: Arguments | None = None,
        severity: Severity = "error",
    ) -> Path | None:
        if self.use(path, node, role, arguments) and severity != "error":
            self.module.references[-1] = self.module.references[-1]._replace(severity=severity)
        return path

    def named(
        self,
        node: Node,
        suffix: str = "",
        arguments: Arguments | None = None,
        severity: Severity = "error",
    ) -> Path | None:
        """Notes the use of a class, or with a suffix that of a function."""
        top, written = self.module.top, text_of(node)
        lower = written.lower()
        if not suffix and (lower in ("self", "static", "parent") or lower in _KEYWORDS):
            return self._relative(lower)
        first, slash, rest = written.partition("\\")
        if not slash:
            alias = self.aliases.get(lower + suffix)
            if alias and self.needed.get(alias) != "error":
                self.needed[alias] = severity
            path = Path(top, (alias.name if alias else written + suffix,))
            return self.note(path, node, "", arguments, severity)
        if (alias := self.aliases.get(first.lower())) and alias.value:
            written = "\\".join([*map(word_of, alias.value.steps), rest])
        elif first:
            written = f"{top.package}\\{rest if first.lower() == 'namespace' else written}"
        return self.note(self.full_name(written, suffix), parts(node)[-1], "", arguments, severity)

    def _relative(self, word: str) -> Path | None:
        cls = self.context.cls
        if cls is None or word in _KEYWORDS:
            return None
        if word == "parent":
            return None if self.context.is_rebound else Path(cls, (SUPER,))
        is_exact = word == "self" and not (self.context.is_rebound or cls.is_local)
        return Path(self.module.top, (cls.name,)) if is_exact else Path(cls, (SELF,))

    def instance(self, kind: Node | None, severity: Severity = "error") -> Path | None:
        """Reads a type. It loads no class, but no value fits one that is absent, unless it has a
        choice.
        """
        if kind is None or not parts(kind) or text_of(kind).lower() in ("static", "parent"):
            return None
        if kind.type == "named_type":
            return then(self.named(parts(kind)[0], severity=severity), INSTANCE)
        choices = [self.instance(part, "warning") for part in parts(kind)]
        return choices[0] if kind.type == "optional_type" else None

    def finish(self) -> None:
        uses = self.module.references
        uses += (
            Reference(a.value, a.at, "import", None, s) for a, s in self.needed.items() if a.value
        )
        for number, use in enumerate(uses if self.tested else ()):
            words = (word_of(step).lower() for step in use.path.steps if isinstance(step, str))
            if not self.tested.isdisjoint(words):
                uses[number] = use._replace(optional=True)
