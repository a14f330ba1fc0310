"""A Makefile's targets, and what its rules ask for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from posixpath import basename, dirname, splitext

from editgate.languages.located import Text
from editgate.languages.paths.mention import ANYWHERE, Declaration, Item, Mention, is_glob, place
from editgate.languages.paths.runners import MAKEFILES
from editgate.languages.paths.scripts import names_asked
from editgate.model.source import Source
from editgate.model.tree import Tree, named_like
from editgate.records import NamedTuple


class _Rules(NamedTuple):
    targets: list[str]
    """With "$" for those that are computed."""
    phony: list[str]
    prerequisites: list[Text]
    includes: list[str]
    recipes: list[Text]


def read(source: Source, tree: Tree) -> Iterator[Item]:
    rules = _parse(source.text)
    for name in rules.targets:
        if "%" not in name and "$" not in name:
            yield Declaration("target", source.path, name)
            yield Declaration("target", ANYWHERE, name, is_fallback=True)
    # A fragment shares its targets with whatever includes it, and runs in that one's folder.
    is_main = basename(source.path) in MAKEFILES
    where = (source.path,) if is_main else (source.path, ANYWHERE)
    for name in rules.prerequisites:
        yield Mention(name, name.at, "this rule", where, kind="target")
    for line in rules.recipes if is_main else ():
        for mention in names_asked(source, line, [dirname(source.path)], "this recipe"):
            is_alone = ".ONESHELL" not in rules.targets  # Else an earlier `cd` still holds.
            yield mention if is_alone else mention._replace(severity="warning")


def with_includes(mention: Mention, tree: Tree) -> Mention | None:
    """Adds the files that the Makefile includes. None if Make needs no rule of that name."""
    name, files, is_sure = mention.spelled, list(mention.places), True
    folder = dirname(files[0])
    for path in files:
        rules = _parse(tree.text(path) or "") if path != ANYWHERE else _parse("")
        patterns = (target.replace("%", "*") for target in rules.targets if "%" in target)
        if ".DEFAULT" in rules.targets or any(fnmatchcase(name, p) for p in patterns):
            return None
        # A target that is only phony does nothing, and succeeds.
        is_sure &= name not in rules.phony and not any("$" in target for target in rules.targets)
        for included in rules.includes:
            found = None if is_glob(included) else place(folder, included)
            is_sure &= found is not None and tree.kind(found) == "file"
            files += [found] if found and found not in files else []
    if path := place(folder, name) or "":
        # Make is content with a file of that name, and has built-in rules to make one from another.
        is_there = tree.kind(path) or named_like(tree, dirname(path), splitext(basename(path))[0])
        if is_there and "." in basename(path):
            return None
        is_sure &= not is_there and "." not in basename(path)
    return mention._replace(
        places=tuple(files), severity=mention.severity if is_sure else "warning"
    )


@lru_cache(maxsize=16)
def _parse(text: str) -> _Rules:
    rules = _Rules([], [], [], [], [])
    is_defining = False
    for found in re.finditer(r"(?m)^.+", text.replace("\\\n", "  ")):
        line, at = found[0], found.start()
        first, *rest = line.partition("#")[0].split() or [""]
        if is_defining or ("define" in (first, *rest[:1]) and not line.startswith("\t")):
            is_defining = first != "endef"
        elif line.startswith("\t"):
            command = (
                line.lstrip("\t @+").replace("$(MAKE)", "make   ").replace("${MAKE}", "make   ")
            )
            if not command.startswith("-"):  # Its failure is ignored.
                rules.recipes.append(Text.of(command, found.end() - len(command)))
        elif first in ("include", "-include", "sinclude"):
            rules.includes.extend(rest)
        elif first.startswith(("$(eval", "$(foreach", "$(call")):
            rules.targets.append("$")
        else:
            _add_rule(rules, line.partition("#")[0].partition(";")[0], at)
    return rules


def _add_rule(rules: _Rules, line: str, at: int) -> None:
    head, colon, tail = line.partition(":")
    if not colon or "=" in line:  # A variable, or one target's own value for it.
        return
    rules.targets.extend(head.split())
    start = at + len(head) + 1
    words = [Text.of(word[0], start + word.start()) for word in re.finditer(r"[^\s:|]+", tail)]
    if head.strip() == ".PHONY":
        rules.phony.extend(words)
    elif not head.startswith("."):
        # What follows a `$` may be a function's arguments.
        rules.prerequisites.extend(w for w in words if w.at < start + len(tail.partition("$")[0]))
