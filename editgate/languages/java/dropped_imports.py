"""A dropped import in a class whose supertypes cannot all be seen.

Any name there might be inherited, so none is ever missing. But one that was imported as a top-level
type, and is still used, is taken to have meant that type.
"""

from __future__ import annotations

from collections.abc import Iterator

from editgate.index.project import Resolver, Suspect
from editgate.index.resolution import Found, Missing, Unknown
from editgate.index.symbols import Diagnostic, FileIndex, word_of
from editgate.languages.java.facts import TYPE


def dropped_imports(
    old: FileIndex, new: FileIndex, before: Resolver, after: Resolver
) -> Iterator[Diagnostic]:
    gone = {
        word_of(name): alias
        for name, (alias, *_) in (old.top.members or {}).items()
        if alias.value and len(alias.value.steps) == 1 and not new.top.named(name)
    }
    for use in new.references if gone else ():
        scope, (step, *rest) = use.path
        word = word_of(step)
        if rest or word not in gone or step not in (word, word + TYPE):
            continue
        if use.optional or word in new.unread or any(outer.open for outer in scope.outward()):
            continue
        if not isinstance(after.resolve(use.path), Unknown):
            continue
        missing = after.project.free_name(word + TYPE, scope)
        if isinstance(missing, Missing) and after.project.severity_of(
            Suspect(use, missing, new, Found((gone[word],)), False, before)
        ):
            line = after.project.import_line(word, scope.file, gone[word])
            message = f"`{word}` was removed from the imports but is still used"
            help = f"restore `{line}`, or replace its uses"
            yield Diagnostic("dropped-import", use.at, word, message, help)
