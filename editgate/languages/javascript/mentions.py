"""Whether a file may care that a type has other fields now, or extend it unnamed. These are only candidates.

A type that half a tree mentions is built, extended, implemented or aliased in few files. A mention
is passed over only if it has one of the plain forms that do none of that.
"""

from __future__ import annotations

import re

_IMPORT_LIST = r"\nimport\s+(?:type\s+)?(?:\w+\s*,\s*)?\{[\w\s,$]*"
# Of the two lines that lead up to a mention. With no slash, the first holds no comment.
_OPERAND = r"(?:\b(?:keyof|as) |^[^/\n]*\b(?:Pick|Omit|Partial|Readonly|Required)<\s*)\Z"
_LATER_PARAMETER = r"^(?!.*\bthis\b)[^/\n]*,\s*\w+\??: \Z"
_DECLARING = ("", "abstract ", "export ", "export abstract ", "export default ")


def may_build(text: str, name: str, *, has_components: bool) -> bool:
    return not all(
        _is_passing(text, *found.span(), has_components)
        for found in re.finditer(rf"{re.escape(name)}(?![\w$])", text)
    )


def _is_passing(text: str, start: int, end: int, has_components: bool) -> bool:
    if text[start - 1 : start].isalnum():  # The end of a longer word.
        return True
    after = re.compile(r"\s*(.?)").match(text, end)
    following = after[1] if after else ""
    if text.startswith("[", end):
        return True
    line = max(text.rfind("\n", 0, start), 0)
    lead = text[text.rfind("\n", 0, line) + 1 : start]
    if lead.endswith(": ") and following in (";", "}", ",", ")"):
        # The type of a component's first parameter says what its elements must be given.
        may_be_props = has_components and following in (",", ")")
        return not may_be_props or re.search(_LATER_PARAMETER, lead, re.MULTILINE) is not None
    if following in (",", "}"):
        statement = "\n" + text[text.rfind("\nimport", 0, start) + 1 : start]
        if re.fullmatch(_IMPORT_LIST, statement):
            return True
    return re.search(_OPERAND, lead, re.MULTILINE) is not None


def may_hold_class_expression(text: str) -> bool:
    """One that extends something. A declaration starts its line."""
    for found in re.finditer(r"class(?:\s+(?!extends\b)[\w$]+)?\s*(?:extends\b|[</])", text):
        lead = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        if lead not in _DECLARING and not lead[-1:].isalnum():
            return True
    return False
