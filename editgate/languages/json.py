"""JSON, with comments and trailing commas where the file's reader allows them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from posixpath import basename
from weakref import WeakKeyDictionary

from editgate.errors import Unverifiable
from editgate.languages.spec import Language, RepeatedKey
from editgate.model.source import Source
from editgate.records import NamedTuple
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import COMMENT, Lexicon, cover
from editgate.syntax.lexical import SLASH_COMMENT, block_comment, quoted

_NEVER_LENIENT = ("package.json", "package-lock.json", "composer.json", "composer.lock")
_LENIENT = (
    r"(?i)\.jsonc$|(?:^|/)\.?(?:vscode|devcontainer|codesandbox|zed|vs|template\.config)/|(?:^|/)[^/]*(?:[tj]sconfig|appsettings"
    r"|launchsettings|devcontainer|eslintrc|oxlintrc|babelrc|babel\.config|swcrc|jshintrc|cspell"
    r"|markdownlint|api-extractor|language-configuration|color-theme|pyrightconfig)[^/]*$"
    r"|(?:^|/)\.?(?:deno|biome|turbo|tslint|typedoc|tsdoc|nx|rush|angular|renovate|wrangler|dprint"
    r"|asv\.conf|global|omnisharp|keybindings|coc-settings|luarc|mocharc|opencode)\.json$"
)
_JSON5 = r"(?:renovate|babelrc|babel\.config)[^/]*$"
LEXICON = Lexicon(SLASH_COMMENT, block_comment(), *quoted('"'))
# JSON has no comments, so people repeat a key in their place.
_COMMENT_KEY = r"(?i)[_$]*(?://|/\*|#|--|comments?\b|$)"
_with_repeats: WeakKeyDictionary[Source, str] = WeakKeyDictionary()
"""The files in which parsing met a key twice, each with the text that was parsed."""


def _diagnostic(source: Source, text: str) -> SyntaxDiagnostic | None:
    repeats: list[bool] = []

    def count(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            repeats.append(True)

    try:
        json.loads(text, parse_int=len, parse_float=len, object_pairs_hook=count)
    except json.JSONDecodeError as error:
        message = re.sub(r"'(.)'", r"`\1`", error.msg.removesuffix(" at").removesuffix(" starting"))
        return SyntaxDiagnostic(*source.position(error.pos), message[0].lower() + message[1:])
    except RecursionError:
        raise Unverifiable("is nested too deeply") from None
    if repeats and len(text) == len(source.text):  # And so not one line of JSON Lines.
        _with_repeats[source] = text
    return None


def relaxed(text: str) -> str:
    """The text with its comments and trailing commas blanked. Every position stays the same."""
    masked = LEXICON.mask(text)
    comments = [span for span in masked.spans if span[2] == COMMENT]
    commas = [(m.start(), m.start() + 1, " ") for m in re.finditer(r",(?=\s*[\]}])", masked.code)]
    return cover(text, sorted(comments + commas))


def _parse(source: Source) -> list[SyntaxDiagnostic]:
    text = source.text
    strict = _diagnostic(source, text)
    if strict is None or basename(source.path) in _NEVER_LENIENT or source.path.endswith(".ipynb"):
        return [strict] if strict else []
    lenient = relaxed(text)
    unproven = strict._replace(parses=True, proof="if-it-passed-before")
    if lenient.strip() and (diagnostic := _diagnostic(source, lenient)):
        one_per_line = not any(_diagnostic(source, line) for line in source.lines if line)
        if re.search(_JSON5, source.path):
            return [diagnostic._replace(proof="never")]
        return [unproven if one_per_line else diagnostic]
    if re.search(_LENIENT, source.path):
        return []
    if any(fill == COMMENT for _, _, fill in LEXICON.mask(text).spans):
        return [unproven._replace(message="JSON allows no comments")]
    if lenient == text:
        return [unproven._replace(message="the file is empty")]
    comma = next(at for at, (old, new) in enumerate(zip(text, lenient, strict=True)) if old != new)
    return [SyntaxDiagnostic(*source.position(comma), "JSON allows no trailing comma", parses=True)]


class Key(NamedTuple):
    path: tuple[str, ...]
    """The keys that lead to it, and then itself."""
    at: int
    owner: int
    """Where its object opens."""


def keys(text: str) -> Iterator[Key]:
    """Those of a text that is valid JSON. The `json` module gives no positions."""
    path: list[str] = []
    owners: list[int] = []
    for token in re.finditer(r'("(?:[^"\\]|\\.)*")(\s*:)?|[{}]', text):
        if token[0] == "{":
            path.append("")
            owners.append(token.start())
        elif token[0] == "}":
            del path[-1], owners[-1]
        elif token[2]:
            path[-1] = json.loads(token[1])
            yield Key(tuple(path), token.start() + 1, owners[-1])


def _repeated_keys(source: Source) -> list[RepeatedKey]:
    """Ask only of a file that was parsed, and has no syntax error."""
    if source not in _with_repeats:
        return []
    repeated = []
    firsts: dict[tuple[int, str], int] = {}
    for key in keys(_with_repeats[source]):
        name = key.path[-1]
        first = firsts.setdefault((key.owner, name), key.at)
        if first != key.at and not re.match(_COMMENT_KEY, name):
            repeated.append(RepeatedKey(name, *source.position(key.at), source.position(first)[0]))
    return repeated


LANGUAGE = Language("json", LEXICON, parse=_parse, is_data=True, repeated_keys=_repeated_keys)
