"""JavaScript and TypeScript imports that a change broke."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname

from editgate import languages
from editgate.analysis.facts import Facts
from editgate.analysis.javascript.resolver import Resolver
from editgate.analysis.links import BrokenLink
from editgate.languages.brackets import residue
from editgate.languages.javascript import modules
from editgate.languages.javascript.modules import Exports, Import
from editgate.languages.javascript.names import SUFFIXES
from editgate.model.change import FileEdit
from editgate.model.report import Side
from editgate.model.source import Source
from editgate.model.tree import Entry


def added_imports(facts: Facts, edit: FileEdit) -> Iterator[BrokenLink]:
    """Imports that the edit wrote, or moved to another folder."""
    old = _imports(facts, edit.before)
    existing = {
        (item.specifier, name) for item in old for name in ("", *(n.remote for n in item.names))
    }
    for item in _imports(facts, edit.after):
        keys = {(item.specifier, name) for name in ("", *(n.remote for n in item.names))}
        for link in (
            _broken(facts, edit.after, item) if edit.renamed or not keys <= existing else ()
        ):
            was_at = _provider(facts, "before", item.specifier, edit.before.path, link.name)
            if was_at or (
                (item.specifier, link.name) not in existing and _is_invented(facts, link)
            ):
                yield link._replace(was_at=was_at, worked_before=was_at is not None)


def abandoned_imports(facts: Facts, edits: list[FileEdit]) -> Iterator[BrokenLink]:
    """Imports, anywhere in the tree, of what these edits took away."""
    lost = {word for edit in edits for word in _lost_words(facts, edit)}
    renamed = {edit.path: edit.before.path for edit in facts.change.edits}
    for path in facts.change.after.search(lost, (*SUFFIXES, ".vue", ".svelte")) if lost else ():
        source = facts.once(_source, "after", path)
        for item in _imports(facts, source):
            names = {name.remote for name in item.names}
            if not (names & lost or "*" in names or any(word in item.specifier for word in lost)):
                continue
            for link in _broken(facts, source, item):
                old_path = renamed.get(path, path)
                if was_at := _provider(facts, "before", item.specifier, old_path, link.name):
                    yield link._replace(was_at=was_at, worked_before=True)


def _lost_words(facts: Facts, edit: FileEdit) -> set[str]:
    path = edit.before.path
    stem = basename(path).partition(".")[0]
    spellings = {stem} if stem != "index" else {stem, basename(dirname(path)) or stem, "'.", '".'}
    if edit.deleted or edit.renamed:
        return spellings - {""}
    old, new = facts.once(_exports, "before", path), facts.once(_exports, "after", path)
    gone = old.names.keys() - new.names.keys()
    for specifier in set(old.stars) - set(new.stars):
        gone |= _all_names(facts, specifier, path, set())
    return (gone - {"default"}) | (spellings if "default" in gone else set())


def _all_names(facts: Facts, specifier: str, importer: str, seen: set[str]) -> set[str]:
    target = facts.once(_resolver, "before").find(specifier, importer)
    if target.state != "found" or target.path in seen:
        return set()
    seen.add(target.path)
    exports = facts.once(_exports, "before", target.path)
    return set(exports.names).union(
        *(_all_names(facts, s, target.path, seen) for s in exports.stars)
    )


def _broken(facts: Facts, source: Source, item: Import) -> Iterator[BrokenLink]:
    target = facts.once(_resolver, "after").find(item.specifier, source.path)
    link = BrokenLink(source, item.offset + 1, item.specifier, target.path)
    line, _ = source.position(item.offset)
    first, _ = source.position(item.names[0].offset) if item.names else (line, 0)
    if re.search(r"@ts-(?:ignore|expect-error)", source.line(first - 1) + source.line(line - 1)):
        return
    if target.state == "missing":
        # A `require` or `import()` that is not at the top may be guarded, or never reached.
        guarded = not item.static and re.search(
            r"\b(?:try|catch|if|rejects|toThrow)\b",
            source.text[max(item.offset - 300, 0) : item.offset + 100],
        )
        bundled = not item.static and re.search(
            r"function\s*(?:\([\w, ]*)?\brequire\b", source.text
        )
        if not guarded and not bundled:
            yield link
    elif target.state == "found":
        for name, offset in _wanted(facts, source, item):
            if _offers(facts, "after", target.path, name) is False:
                yield link._replace(offset=offset, name=name)


def _wanted(facts: Facts, source: Source, item: Import) -> Iterator[tuple[str, int]]:
    code = facts.masked(source).code
    for name in item.names:
        local = re.escape(name.local)
        if name.remote != "*":
            yield name.remote, name.offset
        elif (
            local
            and not item.exported
            and len(re.findall(rf"(?<![\w$.]){local}(?![\w$.])", code)) == 1
        ):
            # Plain JavaScript may test whether a member exists.
            then = "" if source.path.endswith((".ts", ".tsx")) else r"(?=[(.])"
            uses = re.finditer(rf"(?<![\w$.]){local}\.([\w$]+){then}", code)
            yield from ((use[1], use.start(1)) for use in uses)


def _offers(
    facts: Facts, side: Side, path: str, name: str, seen: set[str] | None = None
) -> tuple[str, int] | bool | None:
    """Where a module's export is defined, False if it has none, or None if that cannot be known."""
    exports = facts.once(_exports, side, path)
    if name in exports.names:
        return path, facts.once(_source, side, path).position(exports.names[name])[0]
    answer = False if exports.complete and not (name == "default" and ".d." in path) else None
    seen = set() if seen is None else seen
    stars = exports.stars if name != "default" and path not in seen else ()
    seen.add(path)
    for specifier in stars:
        target = facts.once(_resolver, side).find(specifier, path)
        found = _offers(facts, side, target.path, name, seen) if target.state == "found" else None
        if found:
            return found
        answer = None if found is None else answer
    # JavaScript declares types in comments.
    if answer is False and re.search(
        rf"@(?:typedef|callback)\b[^@]*\b{re.escape(name)}\b", facts.once(_source, side, path).text
    ):
        return None
    return answer


def _provider(
    facts: Facts, side: Side, specifier: str, importer: str, name: str
) -> tuple[str, int] | None:
    target = facts.once(_resolver, side).find(specifier, importer)
    if target.state != "found":
        return None
    found = _offers(facts, side, target.path, name) if name else (target.path, 1)
    return found if isinstance(found, tuple) else None


def _is_invented(facts: Facts, link: BrokenLink) -> bool:
    """If the project already imports it, then it is supplied in a way that cannot be seen here."""
    resolver = facts.once(_resolver, "before")
    for path in facts.change.before.search([link.name or basename(link.module)], SUFFIXES)[:50]:
        source = facts.once(_source, "before", path)
        if link.name and "declare module" in source.text:
            return False
        for item in _imports(facts, source):
            target = resolver.find(item.specifier, path)
            wanted = (
                link.name in (name.remote for name in item.names)
                and _offers(facts, "before", link.target, link.name) is False
            )
            if target.path == link.target and (wanted or target.state == "missing"):
                return False
    return True


def _resolver(facts: Facts, side: Side) -> Resolver:
    return Resolver(getattr(facts.change, side))


def _source(facts: Facts, side: Side, path: str) -> Source:
    source = Source(path, Entry(getattr(facts.change, side).read(path) or b""))
    outer = languages.language_of(source)
    if outer and outer.inner and (inner := outer.inner(source)):
        source = Source.of(path, inner.text)
        facts.inner[source] = languages.named(inner.language)
    return source


def _imports(facts: Facts, source: Source) -> list[Import]:
    return list(modules.imports(source.text, facts.masked(source).code))


def _exports(facts: Facts, side: Side, path: str) -> Exports:
    if not path.endswith(SUFFIXES):
        return Exports({}, [], complete=False)
    source = facts.once(_source, side, path)
    masked = facts.masked(source)
    exports = modules.exports(source.text, masked.code)
    misread = masked.unclosed is not None or residue(masked.code)
    emptied = not masked.code.strip() and ".d." not in path
    return exports._replace(complete=(exports.complete or emptied) and not misread)
