"""Which of many texts spell a word."""

from __future__ import annotations

from collections.abc import Sequence

from editgate.resolve.indexes import all_words

# Listing a text's words costs about as much as searching it this many times.
_SEARCHES = 60


class Spellers:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._asked = 0
        self._index: dict[str, list[int]] = {}

    def of(self, word: str) -> Sequence[int]:
        """The places, in order, of at least the texts that hold the word whole."""
        self._asked += 1
        if self._asked < _SEARCHES or not word.replace("$", "_").isidentifier():
            return [place for place, text in enumerate(self._texts) if word in text]
        if not self._index:
            for place, text in enumerate(self._texts):
                for found in all_words(text):
                    self._index.setdefault(found, []).append(place)
        return self._index.get(word, ())
