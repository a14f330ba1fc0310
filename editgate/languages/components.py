"""Vue and Svelte components. Their script blocks are checked where they stand."""

from __future__ import annotations

import re

from editgate.languages.spec import Inner, Language
from editgate.model.source import Source

_BLOCK = (
    r"""(?ms)<!--.*?(?:-->|\Z)|^<script\b((?:[^>"']|"[^"]*"|'[^']*')*)>(.*?)(?:</script\s*>|\Z)"""
)
_DIALECTS = {
    "js": "javascript",
    "jsx": "javascript",
    "ts": "typescript",
    "typescript": "typescript",
    "tsx": "tsx",
}


def _scripts(source: Source) -> list[Inner]:
    """The file with everything but its scripts blanked, so that positions stay the same."""
    text, language = source.text, "javascript"
    pieces = []
    at = 0
    for block in re.finditer(_BLOCK, text):
        if block[1] is None or re.search(r"""\btype=["']?(?!module|text/[jt])\w""", block[1]):
            continue
        if dialect := re.search(r"""\blang=["']?(\w+)""", block[1]):
            if dialect[1] not in _DIALECTS:
                return []
            language = _DIALECTS[dialect[1]]
        pieces += [re.sub(r"[^\n]", " ", text[at : block.start(2)]), block[2]]
        at = block.end(2)
    return [Inner(language, "".join(pieces))]


VUE = Language("vue", inner=_scripts)
SVELTE = Language("svelte", inner=_scripts)
