"""Python imports that a change broke, in the files that it touched and in those that it did not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname, splitext

from editgate.analysis.facts import Facts
from editgate.analysis.links import BrokenLink
from editgate.analysis.python.cycles import failing_cycle
from editgate.analysis.python.modules import Modules, Target, modules
from editgate.analysis.python.outline import Import, Outline
from editgate.model.change import FileEdit


def added_imports(facts: Facts, edit: FileEdit) -> Iterator[BrokenLink]:
    """Imports that the edit wrote, or moved to another folder."""
    new = Outline(edit.after, facts.masked(edit.after).code)
    old = Outline(edit.before, facts.masked(edit.before).code)
    now, then = modules(facts), modules(facts, "before")
    existing = {
        (item.module, item.name, item.statement.parent is None)
        for item in old.imports
        if not item.optional
    }
    for item in new.imports:
        is_old = (item.module, item.name, item.statement.parent is None) in existing
        if item.optional or (is_old and not edit.renamed):
            continue
        link = _broken(now, new, item)
        if link is None:
            if not is_old and (cycle := failing_cycle(facts, edit, new, item)):
                yield cycle
        elif is_old or (item.module, item.name, item.statement.parent is not None) in existing:
            if _works(then, edit.before.path, item):
                yield link._replace(worked_before=True)
        elif _works(then, edit.before.path, item):
            yield _with_history(link, then, edit.before.path, item)
        elif _is_invented(facts, link, item):
            yield link


def abandoned_imports(facts: Facts, edits: list[FileEdit]) -> Iterator[BrokenLink]:
    """Imports, anywhere in the tree, of what these edits took away."""
    now, then = modules(facts), modules(facts, "before")
    lost = {word for edit in edits for word in _lost_words(now, then, edit)}
    if not lost:
        return
    # An importer names what it imports, and a package that it comes from or lies in.
    places = {part for edit in edits for part in splitext(edit.before.path)[0].split("/")}
    any_lost = re.compile(rf"\b(?:{'|'.join(map(re.escape, lost))})\b")
    any_place = re.compile(
        rf"(?:from|import)\s+(?:\.|.*\b(?:{'|'.join(map(re.escape, places))})\b)"
    )
    renamed = {edit.path: edit.before.path for edit in facts.change.edits}
    for path in now.tree.search(lost, (".py",)):
        text = now.tree.text(path) or ""
        if not any_lost.search(text) or not any_place.search(text):
            continue
        outline, old_path = now.outline(path), renamed.get(path, path)
        for item in outline.imports:
            if item.optional:
                continue
            if {item.name, *item.module.split(".")} & lost and _works(then, old_path, item):
                link = _broken(now, outline, item) or _vanished(facts, outline, item)
                if link:
                    yield _with_history(link, then, old_path, item)
                    continue
            yield from _lost_attributes(now, then, outline, old_path, item, lost)


def _lost_words(now: Modules, then: Modules, edit: FileEdit) -> Iterator[str]:
    path = edit.before.path
    if edit.deleted or edit.renamed:
        stem = splitext(basename(path))[0]
        yield basename(dirname(path)) if stem == "__init__" else stem
        return
    old, new = then.outline(path), now.outline(path)
    gone = old.names.keys() - new.names.keys()
    gone |= (old.exported or set()) - (
        new.exported if new.exported is not None else old.names.keys()
    )
    kept_stars = {item.module for item in new.top_imports if item.name == "*"}
    for item in old.top_imports:
        if item.name == "*" and item.module not in kept_stars:
            star = then.outline(then.find(item.module, path).path)
            gone |= star.exported or star.names.keys()
    yield from (name for name in gone if name.isidentifier())


def _works(known: Modules, importer: str, item: Import) -> bool:
    target = known.find(item.module, importer)
    return target.state == "found" and (
        item.name in ("", "*") or bool(known.offers(target, item.name))
    )


def _broken(known: Modules, outline: Outline, item: Import) -> BrokenLink | None:
    target = known.find(item.module, outline.source.path)
    link = BrokenLink(outline.source, item.offset, item.module, target.path)
    link = link._replace(severity="warning") if item.for_types_only else link
    if target.state == "missing":
        start = outline.code.find(item.module, item.statement.offset)
        return link._replace(offset=start if start >= 0 else item.offset)
    if item.name not in ("", "*") and known.offers(target, item.name) is False:
        return link._replace(name=item.name)
    return None


def _vanished(facts: Facts, outline: Outline, item: Import) -> BrokenLink | None:
    """A top-level module that is gone, unless it moved or became a dependency."""
    now, path, top = modules(facts), outline.source.path, item.module.partition(".")[0]
    if now.find(item.module, path).state != "outside" or now.declares_dependency(top, path):
        return None
    arrived = (edit.path for edit in facts.change.edits if edit.added or edit.renamed)
    for new_path in arrived:
        folder, found, _ = f"/{new_path}".replace(".py", "/").partition(f"/{top}/")
        if found and "__init__.py" not in now.tree.entries(folder.lstrip("/")):
            return None
    was = modules(facts, "before").find(item.module, path)
    start = max(outline.code.find(item.module, item.statement.offset), 0)
    return BrokenLink(outline.source, start, item.module, was.path)


def _with_history(link: BrokenLink, then: Modules, importer: str, item: Import) -> BrokenLink:
    target = then.find(item.module, importer)
    return link._replace(was_at=_origin(then, target, link.name), worked_before=True)


def _origin(known: Modules, target: Target, name: str, hops: int = 8) -> tuple[str, int] | None:
    outline = known.outline(target.path)
    if not name or name in outline.names:
        return target.path, outline.source.position(outline.names.get(name, 0))[0]
    if (child := known.child(target, name)).state == "found":
        return child.path, 1
    stars = (known.find(i.module, target.path) for i in outline.top_imports if i.name == "*")
    holder = next((star for star in stars if known.offers(star, name)), None)
    return _origin(known, holder, name, hops - 1) if holder and hops else None


def _is_invented(facts: Facts, link: BrokenLink, item: Import) -> bool:
    """An import that never worked is doubted more: the name may mean an installed package."""
    now, path = modules(facts), link.source.path
    if not item.module.startswith("."):
        if now.declares_dependency(item.module.partition(".")[0], path):
            return False
        if not now.find(item.module, path).certain:
            untracked = facts.change.untracked
            others = (i for i in now.outline(path).imports if i.module == item.module and i.name)
            if not (untracked and not link.name and untracked(link.target)) and not any(
                _works(now, path, i) for i in others
            ):
                return False
    # If the project already imports it, then it is supplied in a way that cannot be seen here.
    then, word = modules(facts, "before"), link.name or item.module.rpartition(".")[2]
    for other in then.tree.search([word], (".py",))[:50]:
        outline = then.outline(other)
        if (
            link.name
            and re.search(rf"\.{word}\s*=[^=]", outline.code)
            and f"self.{word}" not in outline.code
        ):
            return False
        for known in outline.imports:
            if word in (known.name, known.module.rpartition(".")[2]) and not known.optional:
                if (same := _broken(then, outline, known)) and (same.target, same.name) == (
                    link.target,
                    link.name,
                ):
                    return False
    return True


def _lost_attributes(
    now: Modules, then: Modules, outline: Outline, old_path: str, item: Import, lost: set[str]
) -> Iterator[BrokenLink]:
    """`module.name`, where the import of the module itself still works."""
    prefix = item.alias or item.name or item.module
    if prefix == "*" or f"{prefix}." not in outline.code:
        return
    for use in re.finditer(rf"(?<![\w.]){re.escape(prefix)}((?:\.\w+)+)", outline.code):
        parts = use[1][1:].split(".")
        index = next((n for n, part in enumerate(parts) if part in lost), None)
        if index is None:
            continue
        name = parts[index]
        old, new = then.find(item.module, old_path), now.find(item.module, outline.source.path)
        for part in filter(None, (item.name, *parts[:index])):
            shadowed = part in then.outline(old.path).names and part not in (
                i.name for i in then.outline(old.path).top_imports if not i.module.strip(".")
            )
            old, new = (
                (Target("unknown"),) * 2
                if shadowed
                else (then.child(old, part), now.child(new, part))
            )
        if (
            then.offers(old, name)
            and now.offers(new, name) is False
            and _surely_reads(outline, item, use, name)
        ):
            offset = use.start(1) + 1 + sum(len(part) + 1 for part in parts[:index])
            yield BrokenLink(
                outline.source, offset, prefix, new.path, name, _origin(then, old, name), True
            )


def _surely_reads(outline: Outline, item: Import, use: re.Match[str], name: str) -> bool:
    statement = outline.statement_at(use.start())
    if (
        statement is None
        or "import " in statement.code
        or item._replace(statement=statement).optional
    ):
        return False
    rebound = rf"(?<![\w.]){item.binds}\s*(?:=[^=]|:=)|\b(?:as|for)\s+{item.binds}\b(?<!as {item.alias or '-'})|\.{name}\s*=[^=]"
    parameter = any(
        s.defines and re.search(rf"[(,]\s*{item.binds}\s*[,:=)]", s.code)
        for s in statement.enclosing()
    )
    asked_for = re.search(rf"""attr\(.*["']{name}["']""", outline.source.text)
    return not (parameter or asked_for or re.search(rebound, outline.code))
