"""A member's name may be a common word. Its class's name, and what leads to that, is not."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cache

from editgate.analysis.focus import Focus
from editgate.analysis.reach import Changed, Mentions
from editgate.index.symbols import Symbol, word_of
from editgate.resolve.differences import standing_for
from editgate.resolve.indexes import words_in
from editgate.resolve.resolver import TreeResolver

# In such a file, the bodies that spell a common word cost more than reading its declarations twice.
_LARGE = 100_000
# A class with more ways to it than this is known in most files.
_MOST_LEADS = 40
_SAMPLE = 20


def near_owners(resolver: TreeResolver, mentions: Mentions, small: int) -> Mentions:
    """Without the members in each file that has no way to their owners, unless those are small."""
    holders = [path for path, found in mentions.items() if any(item.owner for item in found)]
    owners = {item.owner for found in mentions.values() for item in found} - {""}
    if not resolver.project.spells_owners or resolver.files.weight(holders) < small:
        return mentions
    sample = list(map(resolver.text, holders[:: len(holders) // _SAMPLE + 1]))
    spread = cache(lambda word: sum(word in text for text in sample))
    words, searched, near = set(owners), set[str](), set[str]()
    while words != searched:
        near.update(paths := resolver.mentioning(words - searched))
        searched |= words
        if resolver.files.weight(near.difference(holders)) > resolver.files.weight(holders) / 2:
            return mentions  # Reading the files that spell the members is less work.
        # The files that are at hand are followed to their end, to spare searches.
        while more := _leads(resolver, mentions, paths, words, spread):
            words |= more
            if len(words) > len(owners) + _MOST_LEADS:
                return mentions
            paths = [p for p in sorted({*holders, *near}) if words_in(resolver.text(p), more)]
        if not resolver.project.unspoken.isdisjoint(words):
            return mentions
    kept: Mentions = {}
    for path, found in mentions.items():
        members = {item for item in found if item.owner}
        kept[path] = found - members
        if path in near:
            kept[path] |= _in_fewest_bodies(resolver, path, members, words)
    return kept


def _leads(
    resolver: TreeResolver,
    mentions: Mentions,
    paths: Collection[str],
    words: Collection[str],
    spread: Callable[[str], int],
) -> set[str]:
    """The further words that lead to one of these, as the files show."""
    # A file that is near is read for its uses next, so one reading may serve both ends.
    readings = {path: frozenset(item.word for item in mentions.get(path, ())) for path in paths}
    readings |= {path: frozenset() for path in paths if len(resolver.text(path)) > _LARGE}
    resolver.files.expect_each((path, Focus(words=own)) for path, own in readings.items())
    modules = filter(None, (resolver.module(*reading) for reading in readings.items()))
    leads = (lead for module in modules for lead in standing_for(module, words))
    # Every way to a member passes its owner too, so the rarer of the two words will do.
    return {min(filter(None, (lead.word, lead.owner)), key=spread) for lead in leads} - {*words}


def _in_fewest_bodies(
    resolver: TreeResolver, path: str, members: set[Changed], leads: Collection[str]
) -> set[Changed]:
    """A body spells its way to the owner, unless it lies in the owner or an heir."""
    text, module = resolver.text(path), resolver.module(path)
    wanted = frozenset(words_in(text, leads))
    is_rarer = sum(map(text.count, wanted)) < sum(text.count(item.word) for item in members)
    if module is None or not is_rarer or resolver.project.may_hold_unnamed_heirs(text):
        return members
    symbols = (*module.top.descendants(), *module.exports.descendants())
    if any(symbol.kind == "class" and _is_or_extends(symbol, wanted) for symbol in symbols):
        return members
    return {item._replace(beside=wanted) for item in members}


def _is_or_extends(cls: Symbol, words: Collection[str]) -> bool:
    steps = (cls.name, *(step for base in cls.bases for step in base.steps))
    return any(word_of(step) in words for step in steps)
