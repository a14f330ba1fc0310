"""Reads what a Python file declares, statement by statement."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from editgate.index.reading import Reading
from editgate.index.scopes import parts
from editgate.index.symbols import FileIndex, Import, Path, Reference, Step, Symbol
from editgate.languages.python.indexer import guards, nodes
from editgate.languages.python.indexer.classes import Attributes, finish_class
from editgate.languages.python.indexer.dynamic import note_dynamic_code
from editgate.languages.python.indexer.expressions import Uses
from editgate.languages.python.indexer.functions import declare_function, name_of, parameters
from editgate.languages.python.indexer.nodes import Chain, Imported, chain_of, child
from editgate.languages.python.indexer.scopes import (
    DESCRIPTOR,
    PACKAGE,
    UNLISTED,
    Context,
    PythonIndex,
    Scope,
)
from editgate.syntax.nodes import nodes_spelling, text_of

if TYPE_CHECKING:
    from tree_sitter import Node


def read(root: Node, reading: Reading) -> FileIndex:
    return Reader(reading).read(root)


class Reader:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.module = PythonIndex(reading.path)
        self.uses = Uses(self.module)
        self.walk = self.uses.walk
        self.top = Scope("module", self.module.top, None)
        self.uses.scopes.append(self.top)
        self.uses.handlers |= {
            **dict.fromkeys(nodes.DEFINITIONS, self._definition),
            **dict.fromkeys(nodes.IMPORTS, self._import),
            **dict.fromkeys(("global_statement", "nonlocal_statement"), self._share),
            **dict.fromkeys(("if_statement", "elif_clause"), self._condition),
            "assignment": self._assignment,
            "augmented_assignment": self._augmented,
            "as_pattern_target": self._target,
            "case_pattern": self._pattern,
            "conditional_expression": self._choice,
            "for_statement": self._loop,
            "match_statement": self._match,
            "try_statement": self._try,
            "type": self._annotation,
            "type_alias_statement": self._type_alias,
            "with_statement": self._with,
        }
        self._classes: dict[int, Symbol] = {}
        self._bases: list[tuple[Symbol, Scope, list[Chain]]] = []
        self.attributes: dict[Scope, Attributes] = {}
        self._builders: list[tuple[Scope, Chain, int]] = []
        self._lazy_modules: list[str | None] = []
        """The entries of `__lazy_modules__`. None is one that is computed."""
        self._listings: list[Node | None] = []
        self._defers_annotations = reading.path.endswith(".pyi")

    def read(self, root: Node) -> FileIndex:
        module, top = self.module, self.module.top
        self.walk(root.named_children, Context(self.top))
        self.uses.finish()
        for cls, scope, chains in self._bases:
            paths = [scope.path(chain, cls.at) for chain in chains]
            # A base that cannot be named keeps its place, since order decides which method runs.
            cls.bases = tuple(path or Path(top, (Import(""),)) for path in paths)
        if not top.file.endswith(".pyi"):
            note_dynamic_code(root, self.reading.data, top, self._classes)
        module.classes = list(self._classes.values())
        for scope, chain, at in self._builders:
            if builder := scope.path(chain, at):
                module.builders.setdefault(scope.symbol.name, []).append(builder)
        comments = (text_of(node).rstrip() for node in root.children if node.type == "comment")
        module.has_inline_metadata = "# /// script" in comments
        self._note_listing(root)
        is_open = module.makes_globals or bool(top.named("__getattr__"))
        is_package = top.file.rpartition("/")[2] in ("__init__.py", "__init__.pyi")
        if is_open or is_package:
            # The module's own code gets nothing from `__getattr__`, nor its submodules unasked.
            module.exports = exports = Symbol("", "module", 0, None, top.file)
            exports.members, exports.bases, exports.open = top.members, top.bases, is_open
            exports.flags = frozenset({PACKAGE} if is_package else ())
        from editgate.languages.python.indexer.names import judge_names

        judge_names(root, self.reading, module)
        return module

    def _note_listing(self, root: Node) -> None:
        module, listing = self.module, self._listings[0] if len(self._listings) == 1 else None
        spelled = nodes_spelling(root, self.reading.data, b"__all__")
        is_changed = sum(node.type == "identifier" for node in spelled) > 1
        if listing and listing.type in ("list", "tuple", "expression_list") and not is_changed:
            names = list(map(nodes.literal, parts(listing)))
            if None not in names and len(module.top.named("__all__")) == 1:
                module.listed = frozenset(filter(None, [*names, *self._decorated(root)]))
                for name, symbols in (module.top.members or {}).items():
                    for symbol in symbols if name not in module.listed else ():
                        symbol.flags |= {UNLISTED}
                # So that it shows as a change when a name from a star import leaves the list.
                for name in sorted(module.listed.difference(module.top.members or ())):
                    module.top.add(f"{name}!", "variable", listing.start_byte)

    def _decorated(self, root: Node) -> Iterator[str]:
        """The definitions that a decorator of another module may add to `__all__`."""
        for node, decorators in map(nodes.undecorated, root.named_children):
            origins = (self.top.origin(nodes.callee(d)).partition(".") for d in decorators)
            if any(dot and first not in sys.stdlib_module_names for first, dot, _ in origins):
                yield name_of(node)

    def _is_lazy(self, node: Node, item: Imported) -> bool:
        """The grammar is not shown the word `lazy`. A relative name is matched by its last part."""
        return self.reading.written.startswith(b"lazy", node.start_byte) or any(
            name is None or name.endswith(item.module.lstrip(".")) for name in self._lazy_modules
        )

    def _import(self, node: Node, context: Context) -> None:
        module, (scope, expected, severity) = self.module, context
        optional, last_at = guards.IMPORT in expected, -1
        always_runs = scope is self.top and node.parent is not None and node.parent.parent is None
        for item in nodes.imported(node):
            steps: tuple[Step, ...] = (Import(item.module),)
            uses = [(steps, item.module_at)] if item.module_at != last_at else []
            last_at = item.module_at
            if item.name == "*":
                # Python refuses one inside a function or a class.
                module.top.bases += (Path(module.top, steps),) if scope is self.top else ()
            else:
                if item.name:
                    steps = (*steps, item.name)
                    uses.append((steps, item.at))
                self._alias(
                    item, steps if item.name or item.alias else (Import(item.binds),), scope
                )
            module.references += [
                Reference(Path(module.top, way), at, "import", None, severity, optional)
                for way, at in uses
            ]
            if always_runs and not self._is_lazy(node, item):
                module.imports.append(item)
            self._defers_annotations |= (item.module, item.name) == ("__future__", "annotations")

    def _alias(self, item: Imported, steps: tuple[Step, ...], scope: Scope) -> None:
        path = Path(self.module.top, steps)
        if all(symbol.value != path for symbol in scope.symbol.named(item.binds)):
            scope.bind(item.binds, "alias", item.at).value = path

    def _definition(self, whole: Node, context: Context) -> None:
        node, decorators = nodes.undecorated(whole)
        if any("skip" in "".join(nodes.callee(decorator)) for decorator in decorators):
            self._for_some_setups(whole, whole)
        if node.type == "class_definition":
            self._class(node, decorators, context)
        elif node.type == "function_definition":
            self._function(node, decorators, context)

    def _enter(self, scope: Scope, decorators: list[Node], outer: Context) -> Context:
        self.uses.scopes.append(scope)
        expected = guards.EVERY_ERROR if guards.is_expected_to_fail(decorators) else outer.expected
        return Context(scope, expected, outer.severity)

    def _generic(self, node: Node, context: Context) -> Context:
        """The scope of a definition's type parameters."""
        listed = node.child_by_field_name("type_parameters")
        if listed is None:
            return context
        inner = self.uses.inline(node, context)
        for item in parts(listed):
            name = text_of(item).lstrip("*").partition(":")[0].partition("=")[0].strip()
            inner.scope.bind(name, "variable", item.start_byte)
        return inner

    def _class(self, node: Node, decorators: list[Node], context: Context) -> None:
        name, around = child(node, "name"), self._generic(node, context)
        self.walk([*decorators, *node.children_by_field_name("superclasses")], around)
        cls = context.scope.bind(text_of(name), "class", name.start_byte, node.end_byte)
        self._classes[node.start_byte] = cls
        chains = [chain_of(nodes.generic(base)[0]) for base in nodes.positionals(node)]
        self._bases.append((cls, context.scope, chains))
        scope = Scope("class", cls, around.scope)
        self.attributes[scope] = attributes = Attributes()
        self._block(child(node, "body"), self._enter(scope, decorators, context))
        finish_class(scope, node, decorators)
        attributes.declare(scope)

    def _function(self, node: Node, decorators: list[Node], context: Context) -> None:
        outer = context.scope
        receiver = declare_function(outer, node, decorators)
        if receiver:
            self.attributes[outer].read(node, receiver.name)
        if not (outer.symbol.is_local or self.reading.bodies):
            return
        around = self._generic(node, context)
        symbol = Symbol(text_of(child(node, "name")), "scope", node.start_byte, outer.symbol)
        scope = Scope("function", symbol, around.scope)
        # A function in a class whose first parameter has another name may be no method at all.
        if receiver and (receiver.is_class or receiver.name == "self"):
            scope.receiver = receiver
        inner = self._enter(scope, decorators, context)
        self.walk([*decorators, *node.children_by_field_name("return_type")], around)
        for name, item in parameters(child(node, "parameters")):
            bound = self.uses.bind(name, inner)
            declared = nodes.declared_type(item.child_by_field_name("type"))
            if declared and name.type == "identifier":
                scope.values[bound[0]] = around.scope, declared
                if scope.receiver and scope.receiver.name == bound[0].name:
                    scope.receiver = None
            if item != name:
                self.walk(item.named_children[1:], around)
        self._block(child(node, "body"), inner)

    def _block(self, node: Node, context: Context) -> None:
        self.walk(node.named_children, context)

    def _assignment(self, node: Node, context: Context) -> None:
        scope, left = context.scope, child(node, "left")
        annotation, right = node.child_by_field_name("type"), node.child_by_field_name("right")
        self.walk([part for part in (annotation, right) if part], context)
        symbols = self.uses.bind(left, context, node.end_byte)
        if left.type != "identifier":
            return
        # What a class body builds may be a descriptor, or become a member of an enumeration.
        built = chain_of(right) if right and scope.kind != "class" else ()
        if value := nodes.declared_type(annotation) if annotation else built:
            scope.values[symbols[0]] = scope, value
        if scope.kind == "class" and right and right.type == "call":
            self._builders.append((scope, nodes.callee(right), right.start_byte))
            if value and value[:-1] != nodes.callee(right):
                symbols[0].flags |= {DESCRIPTOR}
        if symbols[0].name == "__all__" and scope is self.top:
            self._listings.append(right)
        elif symbols[0].name == "__lazy_modules__" and scope is self.top and right:
            self._lazy_modules += map(nodes.literal, parts(right))
        elif symbols[0].name == "__slots__" and scope.kind == "class" and right:
            self._slots(right, scope)

    def _slots(self, listing: Node, scope: Scope) -> None:
        for item in [listing] if listing.type == "string" else parts(listing):
            if name := nodes.literal(item.children[0] if item.type == "pair" else item):
                self.attributes[scope].add(name, item.start_byte)
            else:
                scope.symbol.open = True

    def _augmented(self, node: Node, context: Context) -> None:
        self.walk(node.named_children, context)
        if node.children[0].type == "identifier":
            self.uses.bind(node.children[0], context)

    def _target(self, node: Node, context: Context) -> None:
        self.uses.bind(node, context)

    def _loop(self, node: Node, context: Context) -> None:
        left = child(node, "left")
        self.uses.bind(left, context)
        self.walk([part for part in node.named_children if part != left], context)

    def _type_alias(self, node: Node, context: Context) -> None:
        """The grammar also reads `type(a).b = c` as one."""
        name, listed = nodes.generic(child(node, "left"))
        self.uses.bind(name, context)
        if name.type == "attribute":
            self.uses.store(node, text_of(name.children[-1]), context.scope)
        if not listed:
            self.walk(node.children[-1:], context)

    def _share(self, node: Node, context: Context) -> None:
        scope = context.scope
        for name in map(text_of, parts(node)):
            is_global = node.type == "global_statement" or not scope.outer
            functions = [s for s in scope.outward() if s.kind == "function" and s is not scope]
            if is_global or not functions:
                scope.shared[name] = self.top
            else:
                scope.shared[name] = next((s for s in functions if name in s.bound), functions[0])

    def _match(self, node: Node, context: Context) -> None:
        context.scope.unsure.update(map(chain_of, node.children_by_field_name("subject")))
        self.walk(node.named_children, context)

    def _pattern(self, node: Node, context: Context) -> None:
        for index, part in enumerate(parts(node)):
            if part.type == "dotted_name":
                if part.named_child_count > 1 or node.type == "class_pattern":
                    self.uses.dotted(part, context)
                else:
                    self.uses.bind(part.children[0], context)
            elif part.type != "identifier":
                self._pattern(part, context)
            elif node.type != "keyword_pattern" or index:
                self.uses.bind(part, context)

    def _annotation(self, node: Node, context: Context) -> None:
        never_runs = self._defers_annotations or context.scope.kind == "function"
        self.walk(
            node.named_children, context._replace(severity="warning") if never_runs else context
        )

    def _for_some_setups(self, first: Node, last: Node) -> None:
        self.module.for_some_setups.append(range(first.start_byte, last.end_byte))

    def _choice(self, node: Node, context: Context) -> None:
        if any(map(guards.asks_about_setup, parts(node)[1:2])):
            self._for_some_setups(node, node)
        self.walk(node.named_children, context)

    def _condition(self, node: Node, context: Context) -> None:
        body, inner = child(node, "consequence"), context
        is_at_top = context.scope is self.top and "__name__" not in text_of(
            child(node, "condition")
        )
        if is_at_top or guards.asks_about_setup(child(node, "condition")):
            # A branch that leaves its function also decides whether the rest of the block runs.
            leaves = any(p.type in ("return_statement", "raise_statement") for p in parts(body))
            reaches_on = node.type == "elif_clause" or (leaves and not is_at_top)
            self._for_some_setups(node, node.parent if reaches_on and node.parent else node)
        if guards.is_for_type_checkers(child(node, "condition")):
            inner = context._replace(severity="warning")
        elif guards.asks_about_host(child(node, "condition")):
            whole = node.parent if node.type == "elif_clause" and node.parent else node
            self.module.for_some_hosts.append(range(node.start_byte, whole.end_byte))
            if guards.asks_about_version(child(node, "condition")):
                self.module.for_some_versions.append(self.module.for_some_hosts[-1])
        for part in node.named_children:
            self.walk([part], inner if part == body else context)

    def _try(self, node: Node, context: Context) -> None:
        for part in node.named_children:
            caught = guards.caught_by(node) if part.type == "block" else {guards.IMPORT}
            heads = part.children_by_field_name("value")
            if any(word in guards.EVERY_ERROR for head in heads for word in guards.words_in(head)):
                self._for_some_setups(part, part)
            self.walk([part], context._replace(expected=context.expected | caught))

    def _with(self, node: Node, context: Context) -> None:
        expected = context.expected | guards.expected_within(node)
        for part in node.named_children:
            self.walk(
                [part], context._replace(expected=expected) if part.type == "block" else context
            )
