"""Which files spell a word. This is the only question that is put to raw text.

A file is kept as the hashes of its words. Two words may share a hash, and a word may stand in a
comment, so an answer only says which indexes are worth reading.
"""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from zlib import crc32

_WORD_BYTES = b"0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SPACED = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
_SIZE = array("I").itemsize


def _words(text: str) -> set[bytes]:
    """A word is a run of ASCII letters, digits and underscores."""
    return set(text.encode(errors="replace").translate(_SPACED).split())


def words_in(text: str) -> set[str]:
    return set(map(bytes.decode, _words(text)))


def hashed_words(text: str) -> bytes:
    return array("I", sorted(map(crc32, _words(text)))).tobytes()


class NameIndex:
    def __init__(self, files: Mapping[str, bytes | None]) -> None:
        """`files` holds `hashed_words`, or None for a file that cannot be read."""
        self._paths = [path for path, hashes in files.items() if hashes]
        self._unreadable = frozenset(path for path, hashes in files.items() if hashes is None)
        pieces = list(filter(None, files.values()))
        self._hashes = b"".join(pieces)
        self._ends = list(accumulate(map(len, pieces)))
        self._found: dict[str, frozenset[str]] = {}
        self._holding = cache(self._search)

    def spelling(self, words: Iterable[str]) -> set[str]:
        """Returns the files that may hold one of the words. For `a-b` a file needs `a` and `b`."""
        return set().union(*map(self._spelling, words))

    def _spelling(self, word: str) -> frozenset[str]:
        if word not in self._found:
            hashes = hashed_words(word)
            parts = [self._holding(hashes[at : at + _SIZE]) for at in range(0, len(hashes), _SIZE)]
            found = set.intersection(*parts) if parts else self._paths
            self._found[word] = self._unreadable.union(found)
        return self._found[word]

    def _search(self, hashed: bytes) -> set[str]:
        found, at = set(), self._hashes.find(hashed)
        while at >= 0:
            if at % _SIZE == 0:
                found.add(self._paths[bisect_right(self._ends, at)])
            at = self._hashes.find(hashed, at + 1)
        return found
