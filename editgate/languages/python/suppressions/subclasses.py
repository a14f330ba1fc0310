"""Whether an object may be of another class than the one that it is known by."""

from __future__ import annotations

import re

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Missing, View
from editgate.index.symbols import SUPER, Path, Reference, Symbol
from editgate.languages.python.indexer.scopes import (
    ABSTRACT,
    SETS_ANY,
    THROUGH_CLS,
    declarations_of,
    indexes_of,
)
from editgate.languages.python.inheritance import Hierarchy
from editgate.languages.python.suppressions.descriptors import may_add_members

# What a test may ask of a mock that stands in for a class or an object.
_OF_MOCKS = r"""(?x) assert_(?:\w+_)?(?:call|await)\w* | called | (?:call|await)_(?:count|args\w*)
    | mock_\w+ | (?:attach|configure|reset)_mock | method_calls | return_value | side_effect"""


def may_have(
    resolver: Resolver, hierarchy: Hierarchy, suspect: Suspect, cls: Symbol, view: View, name: str
) -> bool:
    is_mangled = name.startswith("_") and "__" in name[2:]
    if is_mangled or name in ("mro", "register") or re.fullmatch(_OF_MOCKS, name):
        return True
    ancestors = hierarchy.ancestors(cls)
    own = [ancestor for ancestor in ancestors if isinstance(ancestor, Symbol)]
    if any(_may_set(suspect, ancestor) for ancestor in own):
        return True
    if view == "instance" and any(ancestor.named("__get__") for ancestor in own):
        return True
    if view != "static" and not (suspect.was or cls.members or cls.bases):
        return True  # An empty class is there for others to fill.
    if not suspect.was and any(
        _is_handed_on(resolver, ancestor) or may_add_members(resolver, hierarchy, ancestor)
        for ancestor in own
    ):
        return True
    if view == "exact":
        return any(ancestor.named("__new__") for ancestor in own)
    if view == "static" and suspect.reference.role != THROUGH_CLS:
        return False
    if _is_a_part(cls) or (not suspect.was and any(_cooperates(resolver, a) for a in own)):
        return True
    subclasses = list(hierarchy.subclasses(cls))
    if not subclasses and not suspect.was and view != "instance" and _is_meant_as_base(cls):
        return True
    if view == "super":
        return any(len(subclass.bases) > 1 for subclass in subclasses)
    kin = {other for subclass in subclasses for other in hierarchy.ancestors(subclass)}
    if any(isinstance(other, Symbol) and _may_set(suspect, other) for other in kin):
        return True
    answers = (resolver.member(Found((subclass,), "instance"), name) for subclass in subclasses)
    return any(not isinstance(answer, Missing) for answer in answers)


def may_fit(resolver: Resolver, hierarchy: Hierarchy, reference: Reference) -> bool:
    """Whether the call may reach a subclass's method, or another base's, that takes it."""
    scope, steps = reference.path
    if len(steps) == 1 and reference.role != THROUGH_CLS:
        return False
    owner = resolver.follow(resolver.resolve(Path(scope, steps[:-1] or steps)))
    if not isinstance(owner, Found) or owner.symbols[0].kind != "class":
        return False
    cls = owner.symbols[0]
    if owner.view == "exact":
        return any(isinstance(a, Symbol) and a.named("__new__") for a in hierarchy.ancestors(cls))
    if owner.view == "static" and reference.role != THROUGH_CLS:
        return False
    if _is_a_part(cls):
        return True
    for subclass in hierarchy.subclasses(cls):
        if owner.view == "super":
            if len(subclass.bases) > 1:
                return True
            continue
        seen = Found((subclass,), "static" if owner.view == "static" else "instance")
        called = resolver.member(seen, str(steps[-1])) if len(steps) > 1 else seen
        target = resolver.follow(called)
        if not isinstance(target, Found) or not resolver.project.mismatch(reference, target):
            return True
    return False


def _may_set(suspect: Suspect, cls: Symbol) -> bool:
    """Code that always set attributes by name does not start to supply a method that is removed."""
    if SETS_ANY not in cls.flags:
        return False
    if not (isinstance(suspect.was, Found) and suspect.was.symbols[0].kind == "function"):
        return True
    old = next(indexes_of(suspect.before, [cls.file]), None)
    olds = [other for other in old.classes if other.qualified == cls.qualified] if old else []
    return not any(SETS_ANY in other.flags for other in olds)


def _is_handed_on(resolver: Resolver, cls: Symbol) -> bool:
    module = declarations_of(resolver, cls.file)
    return module is not None and cls.name in module.handed


def _is_a_part(cls: Symbol) -> bool:
    """A mixin or a protocol is never all of an object, and the rest may lie outside the tree."""
    is_named = "mixin" in cls.name.lower() or cls.name.endswith("Trait")
    return is_named or any(base.steps[-1] == "Protocol" for base in cls.bases)


def _cooperates(resolver: Resolver, cls: Symbol) -> bool:
    """A class with no base that hands its `*args` or `**options` to `super()` is meant as a mixin."""
    return not cls.bases and any(
        use.path.steps[0] == SUPER
        and use.path.scope.qualified == cls.qualified
        and use.arguments is not None
        and (use.arguments.more_positions or use.arguments.more_keywords)
        for module in indexes_of(resolver, [cls.file])
        for use in module.references
    )


def _is_meant_as_base(cls: Symbol) -> bool:
    is_abstract = ABSTRACT in cls.flags or any(base.steps[-1] == "ABC" for base in cls.bases)
    return is_abstract or "Base" in cls.name or "Abstract" in cls.name
