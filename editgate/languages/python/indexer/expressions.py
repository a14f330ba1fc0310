"""The uses in Python's expressions, kept until the whole file shows which scope binds each."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from editgate.index.scopes import parts
from editgate.index.signatures import Arguments
from editgate.index.symbols import CALL, SELF, Reference, Symbol
from editgate.languages.python.indexer import guards, nodes, reflection
from editgate.languages.python.indexer.functions import parameters
from editgate.languages.python.indexer.nodes import Chain, chain_of, child
from editgate.languages.python.indexer.scopes import (
    ANY_NAME,
    THROUGH_CLS,
    Context,
    PythonIndex,
    Scope,
    is_among_tests,
)
from editgate.records import NamedTuple
from editgate.syntax.nodes import text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_LEAVES = frozenset(
    """comment integer float true false none string_start string_content string_end ellipsis
    pass_statement""".split()
)
_COMPREHENSIONS = (
    "list_comprehension set_comprehension dictionary_comprehension generator_expression"
)


class _Use(NamedTuple):
    context: Context
    chain: Chain
    at: int
    arguments: Arguments | None


Handler = Callable[["Node", Context], None]


class Uses:
    def __init__(self, module: PythonIndex) -> None:
        self.module = module
        self.scopes: list[Scope] = []
        self.handlers: dict[str, Handler] = {
            **dict.fromkeys(("identifier", "attribute", "call"), self._chain),
            **dict.fromkeys(_COMPREHENSIONS.split(), self._comprehension),
            "keyword_argument": lambda node, context: self.walk(parts(node)[1:], context),
            "lambda": self._lambda,
            "named_expression": self._walrus,
        }
        if is_among_tests(module.top.file):
            self.handlers["string_content"] = self._string_in_test
        self._uses: list[_Use] = []
        self._stores: list[tuple[Scope, Chain, str, int]] = []

    def walk(self, nodes: list[Node], context: Context) -> None:
        waiting, handlers = nodes[::-1], self.handlers
        while waiting:
            node = waiting.pop()
            kind = node.type
            if kind in handlers:
                handlers[kind](node, context)
            elif kind not in _LEAVES:
                waiting += node.named_children[::-1]

    def bind(self, target: Node, context: Context, since: int = 0) -> list[Symbol]:
        """Binds the names in a target, and notes the attributes that it sets."""
        symbols, scope = [], context.scope
        for node in nodes.targets(target):
            if node.type == "identifier":
                symbols.append(scope.bind(text_of(node), "variable", node.start_byte, since))
            elif node.type == "attribute":
                self.store(node.children[0], text_of(node.children[-1]), scope)
                self.walk(node.children[:1], context)
            else:
                owner, keys = nodes.generic(node)
                if keys and text_of(owner).endswith(("__dict__", "__builtins__")):
                    owner = owner.children[0] if owner.type == "attribute" else owner
                    self.store(owner, nodes.literal(keys[0]) or ANY_NAME, scope)
                self.walk([node], context)
        return symbols

    def store(self, owner: Node, name: str, scope: Scope) -> None:
        if name == "__class__":
            scope.unsure.add(chain_of(owner))
        name = ANY_NAME if name == "__bases__" else name
        self._stores.append((scope, chain_of(owner), name, owner.start_byte))

    def use(self, chain: Chain, at: int, context: Context) -> None:
        self._uses.append(_Use(context, chain, at, None))

    def dotted(self, node: Node, context: Context) -> None:
        """Notes the uses in a dotted name inside a `case` pattern."""
        chain: Chain = ()
        for part in parts(node):
            chain = (*chain, text_of(part))
            self.use(chain, part.start_byte, context)

    def finish(self) -> None:
        for scope, chain, name, at in self._stores:
            receiver = scope.binder(chain[0], at).receiver if len(chain) == 1 else None
            if not (receiver and receiver.name == chain[0] and receiver.cls.named(name)):
                scope.unsure.add((*chain, name))
        for scope in self.scopes:
            if scope.kind in ("function", "inline"):
                for name, symbols in (scope.symbol.members or {}).items():
                    self.module.locals.setdefault(name, []).extend(s.at for s in symbols)
            scope.close()
        for scope in self.scopes:
            scope.link()
        for scope, chain, name, at in self._stores:
            path = scope.path(chain, at)
            # What a method sets on its own object is among the members of its class.
            is_own = chain == ("self",) and path is not None and path.steps == (SELF,)
            if not (is_own and path and (name == ANY_NAME or path.scope.named(name))):
                self.module.stores.setdefault(name, []).append(path)
        self.module.references += filter(None, map(_reference, self._uses))

    def _string_in_test(self, node: Node, context: Context) -> None:
        """It may be the path of a module that the test writes and then imports."""
        for part in text_of(node).replace("'", "/").replace('"', "/").split("/"):
            if (name := part.removesuffix(".py")).isidentifier():
                self.module.note_arranged(name)

    def _chain(self, node: Node, context: Context) -> None:
        """Each link of `a.b(c).d` is a use of its own."""
        links = []
        while (kind := node.type) in ("attribute", "call"):
            links.append(node)
            node = node.children[0]
        chain: Chain = (text_of(node),) if kind == "identifier" else ()
        if not chain:
            self.walk([node], context)
        name, at, arguments = chain[0] if chain else "", node.start_byte, None
        for link in reversed(links):
            last = link.children[-1]
            is_call = link.type == "call"
            if is_call:
                arguments = _arguments(last)
                self._call(link, chain, name, context)
            if chain and name:
                self._uses.append(_Use(context, chain, at, arguments))
            if chain == ("super",) and is_call and last.named_child_count:
                chain = _explicit_super(link, context.scope)
            name, at, arguments = "" if is_call else text_of(last), last.start_byte, None
            chain = (*chain, name or CALL) if chain else ()
        if chain and name:
            self._uses.append(_Use(context, chain, at, None))

    def _call(self, call: Node, chain: Chain, name: str, context: Context) -> None:
        if expected := guards.expected_by(call, name):
            context = context._replace(expected=context.expected | expected)
        elif name in reflection.NAMES:
            reflection.note(self, call, chain, name, context)
        if (
            context.scope.outer is None
            and call.parent
            and call.parent.type == "expression_statement"
        ):
            self.module.handed.update(
                filter(str.isidentifier, map(text_of, nodes.positionals(call)))
            )
        self.walk(call.children[-1:], context)

    def inline(self, node: Node, context: Context) -> Context:
        scope = Scope(
            "inline", Symbol("", "scope", node.start_byte, context.scope.symbol), context.scope
        )
        self.scopes.append(scope)
        return context._replace(scope=scope)

    def _lambda(self, node: Node, context: Context) -> None:
        inner, listed = self.inline(node, context), node.child_by_field_name("parameters")
        for name, item in parameters(listed) if listed else ():
            self.bind(name, inner)
            self.walk(item.children_by_field_name("value"), context)
        self.walk(node.children_by_field_name("body"), inner)

    def _comprehension(self, node: Node, context: Context) -> None:
        inner, source = self.inline(node, context), context
        for part in node.named_children:
            if part.type == "for_in_clause":
                self.bind(child(part, "left"), inner)
                self.walk(part.children_by_field_name("right"), source)
                source = inner  # Only the first iterable is evaluated outside.
            else:
                self.walk([part], inner)

    def _walrus(self, node: Node, context: Context) -> None:
        scope = next(scope for scope in context.scope.outward() if scope.kind != "inline")
        self.bind(child(node, "name"), context._replace(scope=scope))
        self.walk(node.children_by_field_name("value"), context)


def _explicit_super(call: Node, scope: Scope) -> Chain:
    """`super(Cart, self)` in a method of `Cart` is `super()`."""
    own = [scope.receiver.cls.name, scope.receiver.name] if scope.receiver else None
    return ("super",) if list(map(text_of, nodes.positionals(call))) == own else ()


def _arguments(listed: Node) -> Arguments:
    if listed.type != "argument_list":
        return Arguments(1)
    positions, names, more_positions, more_keywords = 0, [], False, False
    for item in parts(listed):
        if item.type == "keyword_argument":
            names.append(text_of(item.children[0]))
        elif item.type == "dictionary_splat":
            more_keywords = True
        elif text_of(item).startswith("*"):  # The grammar may bind `*` tighter than `.` or `or`.
            more_positions = True
        else:
            positions += 1
    return Arguments(positions, tuple(names), more_positions, more_keywords)


def _reference(use: _Use) -> Reference | None:
    (scope, expected, severity), chain, at, arguments = use
    path = scope.path(chain, at)
    if path is None or path.steps == (SELF,):
        return None
    if len(chain) > 1 or arguments:
        for unsure in _unsure(scope.outward()):
            if any(chain[:count] in unsure for count in range(1, len(chain))):
                return None
            arguments = None if chain in unsure else arguments
    binder = scope.binder(chain[0], at)
    if binder.kind == "class" and len(chain) == 1:
        arguments = None  # In its class's own body a function is not yet a method.
    receiver = binder.receiver
    role = THROUGH_CLS if receiver and receiver.is_class and receiver.name == chain[0] else ""
    optional = (guards.MEMBER if len(chain) > 1 else guards.NAME) in expected
    return Reference(
        path, at, role, None if guards.CALL in expected else arguments, severity, optional
    )


def _unsure(scopes: Iterable[Scope]) -> list[set[Chain]]:
    return [scope.unsure for scope in scopes if scope.unsure]
