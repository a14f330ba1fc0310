"""Which of the files behind a module's star imports may hold a name, by their text alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from editgate.analysis.spellers import Spellers


class Barrel:
    def __init__(
        self, files: Sequence[str], texts: Sequence[str], may_offer: Callable[[str, str], bool]
    ) -> None:
        self.files = files
        """One for each star, in order. It is empty where the star leads out of the tree."""
        self.spelling = Spellers(texts).of
        self._texts = texts
        self._may_offer = may_offer

    def offering(self, word: str) -> list[int]:
        """The places of those that seem to export it."""
        return [n for n in self.spelling(word) if self._may_offer(self._texts[n], word)]
