"""HTML and templates. A browser accepts any markup, so only template tags and scripts are judged."""

from __future__ import annotations

import re

from editgate.languages.markup.blocks import unpaired_tags
from editgate.languages.spec import Inner, Language
from editgate.model.source import Source


def _scripts(source: Source) -> list[Inner]:
    is_page = re.search(r"\.html?(?:\.\w+)?$", source.path)
    if not is_page or not re.search(r"(?i)<script", source.text):
        return []
    from editgate.languages.markup.scripts import scripts

    return list(scripts(source))


LANGUAGE = Language("html", parse=unpaired_tags, inner=_scripts, is_markup=True)
JINJA = LANGUAGE._replace(name="jinja")
