"""A store of indexes, shared by all of a user's repositories.

Any entry may vanish at any time, and whatever goes wrong here is a miss. So nothing that it holds,
or fails to hold, can change a report.
"""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from zlib import crc32

from editgate import limits
from editgate.system.places import cache_folder

_KEYS_IN_A_QUERY = 500
_UNSAVED_BYTES = 8 * limits.MIB
_WAIT_SECONDS = 0.2
_PATIENT_SECONDS = 30
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SETUP = """
PRAGMA page_size = 16384; PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, checksum INTEGER, value BLOB);
"""


def folder() -> str:
    return os.path.join(cache_folder(), "index")


def path() -> str:
    return os.path.join(folder(), "1.sqlite")


def clear() -> None:
    for ending in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError, NotADirectoryError):
            os.unlink(path() + ending)


class Cache:
    """Entries are written in batches, so `close` must be called to save the last of them."""

    def __init__(self, *, patient: bool = False) -> None:
        """A check hardly waits for another process that is writing. A `patient` cache does."""
        self._wait = _PATIENT_SECONDS if patient else _WAIT_SECONDS
        self._database: sqlite3.Connection | None = None
        self._unsaved: list[tuple[bytes, int, bytes]] = []
        self._unsaved_bytes = 0
        self.failure = ""
        """The reason why the cache could not be used, or `""` if it could."""

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}
        with self._failures_ignored():
            for start in range(0, len(keys), _KEYS_IN_A_QUERY):
                some = keys[start : start + _KEYS_IN_A_QUERY]
                query = f"SELECT * FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, checksum, value in self._open().execute(query, some):
                    if crc32(value, crc32(key)) == checksum:
                        found[key] = value
        return found

    def put(self, key: bytes, value: bytes) -> None:
        self._unsaved.append((key, crc32(value, crc32(key)), value))
        self._unsaved_bytes += len(value)
        if self._unsaved_bytes > _UNSAVED_BYTES:
            self._save()

    def close(self) -> None:
        self._save()
        self._disconnect()

    def _save(self) -> None:
        rows, self._unsaved, self._unsaved_bytes = self._unsaved, [], 0
        if rows:
            with self._failures_ignored(), self._open() as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                while _size(database) > limits.CACHE_BYTES:  # The oldest quarter goes.
                    first, last = (f"(SELECT {end}(rowid) FROM entries)" for end in ("min", "max"))
                    oldest = f"DELETE FROM entries WHERE rowid <= (3 * {first} + {last}) / 4"
                    if not database.execute(oldest).rowcount:
                        break

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            os.makedirs(folder(), 0o700, exist_ok=True)
            self._database = sqlite3.connect(path(), self._wait)
            self._database.execute("PRAGMA synchronous = OFF")
            if not self._database.execute("SELECT 1 FROM sqlite_master").fetchall():
                self._database.executescript(_SETUP)
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None

    @contextmanager
    def _failures_ignored(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, TypeError, ValueError) as error:
            self._disconnect()
            # Damage can also show as a column of the wrong type, or a table that is not ours.
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (*_DAMAGED, sqlite3.SQLITE_ERROR) and not isinstance(error, OSError):
                with suppress(OSError):
                    return clear()
            self.failure = getattr(error, "strerror", None) or str(error)


def _size(database: sqlite3.Connection) -> int:
    pages, free, size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * size
