"""XML. Expat says whether it is well formed. Nothing is fetched, and no entity is expanded."""

from __future__ import annotations

import re
from xml.parsers import expat

from editgate.languages.markup.blocks import unpaired_tags
from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.syntax.grammar import SyntaxDiagnostic

# Their readers know no entity but XML's own five, and take no fragment.
_STRICT = r"(?:\.(?:\w+proj|xaml|axaml|resx|nuspec|slnx)|AndroidManifest\.xml|(?:^|/)res/[^/]+/[^/]+\.xml)$"
_OTHER_FORMATS = (".plist", ".props", ".targets")
_CONTROL_TAG = r"\{%|<%|</?#|<\?(?:php|=)|<!--#if|\{\{-?\s*+(?:[#/]|(?:if|range|end)\b)|(?m:^[ \t]*+#(?:if|foreach)\b)"


class _DeclaresEntity(Exception):
    """Expat would expand it in attributes, so the file is read no further."""


def _refuse(*_: object) -> None:
    raise _DeclaresEntity


def _parse(source: Source) -> list[SyntaxDiagnostic]:
    text = source.text
    if source.path.endswith(_OTHER_FORMATS) and not text.lstrip().startswith("<"):
        return []
    if re.match(r"<\?xml\s+version\s*=\s*.1\.1", text):  # Expat knows only XML 1.0.
        return []
    is_strict = re.search(_STRICT, source.path) is not None
    fault = _first_fault(source, is_strict)
    if fault is None:
        return []
    if re.search(_CONTROL_TAG, text) or "{{" in source.line(fault.line):
        return unpaired_tags(source)
    # Any other new file may be a fragment, or a prompt that only looks like XML.
    is_document = is_strict or text.startswith(("<?xml", "<svg")) or source.path.endswith("pom.xml")
    return [fault if is_document else fault._replace(proof="if-it-passed-before")]


def _first_fault(source: Source, is_strict: bool) -> SyntaxDiagnostic | None:
    parser = expat.ParserCreate("utf-8")
    opened: list[tuple[str, int, int]] = []
    parser.StartElementHandler = lambda name, _: opened.append(
        (name, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)
    )
    parser.EndElementHandler = lambda _: opened.pop()
    parser.EntityDeclHandler = _refuse
    parser.UseForeignDTD(not is_strict)  # A DTD that is not read may declare any entity.
    try:
        parser.Parse(source.utf8, True)
    except _DeclaresEntity:
        return None
    except expat.ExpatError as error:
        message = expat.ErrorString(error.code)
        last = min(error.lineno, len(source.lines) or 1)
        if opened and message == expat.errors.XML_ERROR_NO_ELEMENTS:
            name, line, column = opened[-1]
            return SyntaxDiagnostic(line, column, f"`<{name}>` is never closed")
        if message == expat.errors.XML_ERROR_NO_ELEMENTS:  # Such as a licence's header.
            return SyntaxDiagnostic(last, error.offset + 1, message, proof="if-it-passed-before")
        if opened and message == expat.errors.XML_ERROR_TAG_MISMATCH:
            name, line, _ = opened[-1]
            message = f"this end tag does not match `<{name}>` of line {line}"
        if message == expat.errors.XML_ERROR_INVALID_TOKEN:
            message = "XML does not allow this character here"
        return SyntaxDiagnostic(last, error.offset + 1, message)
    return None


LANGUAGE = Language("xml", parse=_parse, is_data=True, is_markup=True)
