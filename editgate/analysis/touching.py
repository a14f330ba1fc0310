"""Which uses depend on a name that changed."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache

from editgate.index.identity import behind
from editgate.index.symbols import Import, Reference, Step, Symbol, word_of


def touches(changed: Collection[Step]) -> Callable[[Reference], bool]:
    """`changed` holds words and imports."""

    @cache
    def is_changed(step: Step) -> bool:
        return (step if isinstance(step, Import) else word_of(step)) in changed

    @cache
    def starts_from_one(scope: Symbol, first: Step) -> bool:
        # What a class inherits depends on its bases, which a use inside it does not spell.
        around = () if word_of(first) else (s.name for s in scope.outward() if s.kind == "class")
        return any(map(is_changed, (*behind(scope, first), *around)))

    def test(reference: Reference) -> bool:
        (scope, steps), given = reference.path, reference.arguments
        return (
            any(map(is_changed, steps))
            or starts_from_one(scope, steps[0])
            or (given is not None and any(map(is_changed, given.keywords)))
        )

    return test if changed else lambda _: False
