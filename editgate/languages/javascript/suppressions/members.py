"""Whether a member that seems to be missing, or a call that seems not to fit, really is so."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import External, Found, Mismatch
from editgate.index.symbols import Path, Symbol, word_of
from editgate.languages.javascript.facts import ScriptIndex, hashed
from editgate.languages.javascript.globals import is_built_in, is_in
from editgate.languages.javascript.suppressions.ambient import GLOBAL, global_declarers
from editgate.model.report import Severity

GIVES_FIELDS = ("component", "literal", "implements")
"""The roles of uses whose arguments are the fields of a type."""
# Chai gives every object `should`.
OF_EVERY_OBJECT = frozenset(
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf"
    " __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ should".split()
)
_OF_EVERY_CLASS = frozenset("apply arguments bind call caller length name prototype".split())
_REACT_BASES = ("react.Component", "react.PureComponent")
_OF_REACT_BASES = frozenset(
    "props state context refs updater setState forceUpdate render isReactComponent"
    " isPureReactComponent contextType contextTypes childContextTypes propTypes defaultProps"
    " displayName getChildContext getDerivedStateFromProps getDerivedStateFromError"
    " componentDidMount componentDidUpdate componentDidCatch componentWillUnmount"
    " shouldComponentUpdate getSnapshotBeforeUpdate componentWillMount componentWillUpdate"
    " componentWillReceiveProps".split()
)


def lacks(base: External, name: str) -> bool:
    """React's components are the one base from a library whose members are few and settled."""
    is_react = base.name.replace(".default.", ".") in _REACT_BASES
    is_inner = name.startswith(("_", "<"))
    return is_react and not is_inner and name.removeprefix("UNSAFE_") not in _OF_REACT_BASES


def member_severity(resolver: Resolver, suspect: Suspect) -> Severity | None:
    reference, problem = suspect.reference, suspect.problem
    if isinstance(problem, Mismatch) and reference.role in GIVES_FIELDS:
        return reference.severity
    if reference.role == "prop" and not _is_removed_prop(resolver, suspect):
        return None
    scope, steps = reference.path
    name = word_of(steps[-1])
    receiver = resolver.follow(resolver.resolve(Path(scope, steps[:-1]))) if steps[1:] else None
    receiver = receiver if isinstance(receiver, Found) else Found(())
    ancestry = ancestry_of(resolver, receiver.symbols)
    if _may_be_narrowed(receiver, ancestry, reference.role):
        return None
    if isinstance(problem, Mismatch):
        suppressed = _may_fit(resolver, suspect, problem.declared, receiver, ancestry)
    elif name in OF_EVERY_OBJECT or (name in _OF_EVERY_CLASS and _is_class(receiver)):
        suppressed = True
    elif not suspect.was and ancestry and all(map(_is_empty_interface, ancestry)):
        suppressed = True  # It is there for other packages to add to.
    elif _is_typed(suspect.module) and all(
        _is_typed(resolver.declarations(s.file)) for s in ancestry
    ):
        # tsc objects to a field that a literal gains later, but the code runs.
        is_literal = all(symbol.kind == "object" for symbol in receiver.symbols)
        modules = _modules(resolver, [suspect.module.top.file])
        suppressed = is_literal and any(name in module.assigned for module in modules)
    else:
        suppressed = _may_be_added(resolver, suspect, name, ancestry)
    return None if suppressed or is_augmented(resolver, name, ancestry) else reference.severity


def _is_removed_prop(resolver: Resolver, suspect: Suspect) -> bool:
    """A package may allow an attribute on every component, so it must have been a declared prop."""
    if not isinstance(suspect.was, Found):
        return False
    component = word_of(suspect.reference.path.steps[0])
    users = resolver.mentioning(["defaultProps", "propTypes"])
    declares = suspect.was.symbols[0].file in users or resolver.mentioning([component], users)
    hooks = ["IntrinsicAttributes", "LibraryManagedAttributes"]
    return not (declares or resolver.mentioning(hooks))


def _is_typed(module: object) -> bool:
    return isinstance(module, ScriptIndex) and module.typed


def _is_empty_interface(symbol: Symbol) -> bool:
    return symbol.kind == "class" and "type" in symbol.flags and not symbol.members


def _is_class(receiver: Found) -> bool:
    return receiver.view == "static" and any(s.kind == "class" for s in receiver.symbols)


def ancestry_of(resolver: Resolver, symbols: Collection[Symbol]) -> list[Symbol]:
    """The symbols with all their bases that can be seen."""
    ancestry = list(symbols)
    for symbol in ancestry:
        for base in symbol.bases:
            if isinstance(found := resolver.follow(resolver.resolve(base)), Found):
                ancestry += [other for other in found.symbols if other not in ancestry]
    return ancestry


def _may_be_narrowed(receiver: Found, ancestry: list[Symbol], role: str) -> bool:
    is_fixed = all(s.kind == "module" or "namespace" in s.flags for s in receiver.symbols)
    if is_fixed or _is_class(receiver):
        return False
    return role == "narrowed" or any("narrows" in symbol.flags for symbol in ancestry)


def _may_fit(
    resolver: Resolver, suspect: Suspect, declared: Symbol, receiver: Found, ancestry: list[Symbol]
) -> bool:
    classes = [symbol for symbol in ancestry if symbol.kind == "class"]
    # Each part of such a type may bring overloads of its own.
    if any(len(s.bases) > 1 or s.flags & {"merged", "intersection"} for s in classes):
        return True
    if "overload" in declared.flags and _is_declared_elsewhere(resolver, declared):
        return True
    # A static member does not hide an inherited one of the instances, nor the other way round.
    if classes and declared.owner and declared.name == suspect.reference.path.steps[-1]:
        namesakes = declared.owner.named(declared.name)
        if all(("static" in other.flags) != _is_class(receiver) for other in namesakes):
            return True
    given = suspect.reference.arguments
    for function in declared.owner.named(declared.name) if declared.owner and given else ():
        if function.signature and given:
            pairs = list(zip(function.signature.parameters, function.takes, strict=False))
            lacking = [kind for parameter, kind in pairs[given.positions :] if parameter.required]
            if lacking and all(kind and _may_be_void(resolver, kind) for kind in lacking):
                return True
    return False


def _is_declared_elsewhere(resolver: Resolver, declared: Symbol) -> bool:
    """Whether it is part of a global to which the host, or another file, may add overloads."""
    *_, outermost, top = declared.outward()
    if outermost.name != GLOBAL and ("script" not in top.flags or declared.is_local):
        return False
    name = next(name for name in declared.qualified if name != GLOBAL)
    others = (other for other in global_declarers(resolver, name) if other.file != top.file)
    return is_built_in(name) or is_in(name, "host", "host-types") or any(others)


def _may_be_void(resolver: Resolver, kind: Path) -> bool:
    seen = set()
    while kind not in seen:
        seen.add(kind)
        found = resolver.resolve(kind)
        if not isinstance(found, Found):
            break
        if any("void" in symbol.flags for symbol in found.symbols):
            return True
        kind = found.symbols[0].value or kind
    return False


def _modules(resolver: Resolver, paths: Collection[str]) -> Iterator[ScriptIndex]:
    return (module for module in map(resolver.index, paths) if isinstance(module, ScriptIndex))


def _may_be_added(resolver: Resolver, suspect: Suspect, name: str, ancestry: list[Symbol]) -> bool:
    """Plain JavaScript may give any object a member, from anywhere."""
    is_module = all(symbol.kind == "module" for symbol in ancestry)
    if is_module and not any("commonjs" in symbol.flags for symbol in ancestry):
        return False
    if suspect.reference.role == "read":
        return True
    holders = {word_of(step) for step in suspect.reference.path.steps[:-1]}
    names = ({symbol.name for symbol in ancestry} | holders) - {""}
    files = {suspect.module.top.file, *(symbol.file for symbol in ancestry)}

    def is_changed(side: Resolver) -> bool:
        modules = _modules(side, files)
        return any(names & module.escaped or holders & module.assigned for module in modules)

    # What was handed around before, and had the member of its own, did not get it that way.
    if is_changed(resolver) and not (suspect.was and is_changed(suspect.before)):
        return True
    nearest_first = sorted(resolver.mentioning([name]), key=lambda path: path not in files)
    return any(
        name in module.assigned or (hashed(name) in module.keys and not is_module)
        for module in _modules(resolver, nearest_first)
    )


def is_augmented(resolver: Resolver, name: str, ancestry: list[Symbol]) -> bool:
    """Whether `declare module` adds to one of the types."""
    names = {symbol.name for symbol in ancestry if symbol.kind != "module"}
    names |= {word_of(base.steps[-1]) for s in ancestry if s.kind == "class" for base in s.bases}
    if not names:
        return False
    paths = resolver.mentioning(names, resolver.mentioning(["declare"]))
    return any(
        symbol.name in names and (symbol.named(name) or symbol.bases or symbol.kind != "class")
        for module in filter(None, map(resolver.declarations, paths))
        for extension in module.top.named("<modules>")
        for symbol in extension.descendants()
    )
