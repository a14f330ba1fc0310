"""TOML. `tomli` reads version 1.1, which the standard library's `tomllib` rejects."""

from __future__ import annotations

from editgate.errors import Unverifiable
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import STRING, Lexicon
from editgate.syntax.lexical import HASH_COMMENT, quoted


def _parse(source: Source) -> list[SyntaxDiagnostic]:
    import tomli

    try:
        tomli.loads(source.text)
    except tomli.TOMLDecodeError as error:
        return [SyntaxDiagnostic(error.lineno, error.colno, error.msg[0].lower() + error.msg[1:])]
    except (RecursionError, ValueError):
        raise Unverifiable("is nested too deeply, or holds a huge number") from None
    return []


LANGUAGE = Language(
    "toml",
    Lexicon(
        HASH_COMMENT,
        (r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*(?:"{3,5})?', STRING),
        (r"'''(?:[^']|'(?!''))*(?:'{3,5})?", STRING),
        *quoted('"'),
        *quoted("'", escapes=False),
    ),
    parse=_parse,
    is_data=True,
)
