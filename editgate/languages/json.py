"""JSON, with comments and trailing commas where the file's reader allows them."""

from __future__ import annotations

import json
import re
from posixpath import basename

from editgate.errors import Unverifiable
from editgate.languages.lexer import COMMENT, Lexicon, cover
from editgate.languages.lexical import SLASH_COMMENT, block_comment, quoted
from editgate.languages.spec import Fault, Language
from editgate.model.source import Source

_NEVER_LENIENT = ("package.json", "package-lock.json", "composer.json", "composer.lock")
_LENIENT = (
    r"(?i)\.jsonc$|(?:^|/)\.?(?:vscode|devcontainer|codesandbox|zed|vs)/|(?:^|/)[^/]*(?:[tj]sconfig|appsettings"
    r"|launchsettings|devcontainer|eslintrc|oxlintrc|babelrc|babel\.config|swcrc|jshintrc|cspell"
    r"|markdownlint|api-extractor|language-configuration|color-theme|pyrightconfig)[^/]*$"
    r"|(?:^|/)\.?(?:deno|biome|turbo|tslint|typedoc|tsdoc|nx|rush|angular|renovate|wrangler|dprint"
    r"|asv\.conf|global|omnisharp|keybindings|coc-settings|luarc|mocharc|opencode)\.json$"
)
_JSON5 = r"(?:renovate|babelrc|babel\.config)[^/]*$"
_LEXICON = Lexicon(SLASH_COMMENT, block_comment(), *quoted('"'))


def _fault(source: Source, text: str) -> Fault | None:
    try:
        json.loads(text, parse_int=len, parse_float=len, object_pairs_hook=len)
    except json.JSONDecodeError as error:
        message = re.sub(r"'(.)'", r"`\1`", error.msg.removesuffix(" at").removesuffix(" starting"))
        return Fault(*source.position(error.pos), message[0].lower() + message[1:])
    except RecursionError:
        raise Unverifiable("is nested too deeply") from None
    return None


def relaxed(text: str) -> str:
    """The text with its comments and trailing commas blanked. Every position stays the same."""
    masked = _LEXICON.mask(text)
    comments = [span for span in masked.spans if span[2] == COMMENT]
    commas = [(m.start(), m.start() + 1, " ") for m in re.finditer(r",(?=\s*[\]}])", masked.code)]
    return cover(text, sorted(comments + commas))


def _parse(source: Source) -> list[Fault]:
    text = source.text
    strict = _fault(source, text)
    if strict is None or basename(source.path) in _NEVER_LENIENT or source.path.endswith(".ipynb"):
        return [strict] if strict else []
    lenient = relaxed(text)
    doubted = strict._replace(parses=True, proof="if-it-passed-before")
    if lenient.strip() and (fault := _fault(source, lenient)):
        one_per_line = not any(_fault(source, line) for line in source.lines if line)
        if re.search(_JSON5, source.path):
            return [fault._replace(proof="never")]
        return [doubted if one_per_line else fault]
    if re.search(_LENIENT, source.path):
        return []
    if any(fill == COMMENT for _, _, fill in _LEXICON.mask(text).spans):
        return [doubted._replace(message="JSON allows no comments")]
    if lenient == text:
        return [doubted._replace(message="the file is empty")]
    comma = next(at for at, (old, new) in enumerate(zip(text, lenient, strict=True)) if old != new)
    return [Fault(*source.position(comma), "JSON allows no trailing comma", parses=True)]


LANGUAGE = Language("json", _LEXICON, parse=_parse, is_data=True)
