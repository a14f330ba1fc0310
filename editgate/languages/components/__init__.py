"""Vue and Svelte components.

Their scripts are checked where they stand. What the markup uses is written out as JavaScript below
them, so that the script's indexer finds its names and calls.
"""

from __future__ import annotations

from functools import lru_cache

from editgate.languages.components.reader import Reader
from editgate.languages.components.svelte import SvelteReader
from editgate.languages.components.vue import VueReader
from editgate.languages.spec import Language


@lru_cache(maxsize=8)
def _read(kind: type[Reader], text: str) -> Reader:
    reader = kind(text)
    reader.read()
    return reader


def _language(name: str, kind: type[Reader]) -> Language:
    return Language(
        name,
        parse=lambda source: _read(kind, source.text).errors,
        inner=lambda source: _read(kind, source.text).inner(),
    )


VUE = _language("vue", VueReader)
SVELTE = _language("svelte", SvelteReader)
