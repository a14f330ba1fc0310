"""What an edit may have broken outside its own file."""

from __future__ import annotations

from editgate.records import NamedTuple

# How far a change shows through the other names that stand for the changed one.
GONE = 0
"""Not at all: the alias itself is what is reported."""
RESHAPED = 1
"""It is called or built differently, and so are its aliases and subclasses."""
REPLACED = 2
"""It is another thing, and so is all that is reached through it."""

Keywords = frozenset[frozenset[str]]
"""All the keywords of one of the groups."""


class Changed(NamedTuple):
    word: str
    how: int
    home: str = ""
    """The module in which it is a top-level name. Empty for a member."""
    exported: bool = True
    owner: str = ""
    """The class of which it is a member."""
    form: frozenset[str] = frozenset()
    """If it was reshaped: the kind and the marks of what it stands for, where those are known."""
    keywords: Keywords = frozenset()
    """What each use that broke must give. Empty if that is not known."""
    together: frozenset[str] = frozenset()
    """If the word is a keyword: all those that are given along with it."""
    beside: frozenset[str] = frozenset()
    """In the file at hand, each body that uses it spells one of these rarer words too."""

    def by_keyword(self) -> set[Changed]:
        """Another way to the same uses, whatever they call the thing. Long words are rare."""
        return {
            Changed(max(sorted(group), key=len), GONE, together=group) for group in self.keywords
        }

    def rarest_in(self, text: str) -> Changed:
        """Any of the keywords that are given together leads to the same uses."""
        counts = {}
        for word in sorted(self.together, key=lambda w: (-len(w), w)):
            counts[word] = text.count(word)
            if counts[word] < 2:  # One mention is most likely a declaration, outside every body.
                break
        return self._replace(word=min(counts, key=counts.__getitem__, default=self.word))


Mentions = dict[str, set[Changed]]
"""The changed names that each file spells."""


class Reach(NamedTuple):
    family: str
    names: frozenset[Changed] = frozenset()
    files: frozenset[str] = frozenset()
    """Modules that are gone, or hidden by another, or changed as a whole."""
    manifests: frozenset[str] = frozenset()
    judged_in: str = ""
    """The file in which the uses of these names were judged already."""
