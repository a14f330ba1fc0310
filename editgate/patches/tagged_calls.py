"""`<tool_call>`, holding JSON (Hermes) or `<function=...>` tags (Qwen)."""

from __future__ import annotations

from editgate.patches import json_calls
from editgate.patches.calls import Call
from editgate.patches.cursor import Cursor, add_parameter
from editgate.patches.operations import malformed

OPENER = r"<tool_call>\s{0,40}[{\[<]"


def read(text: str, previous: int, at: int) -> tuple[list[Call], int]:
    cursor = Cursor(text, at + len("<tool_call>"), "`<tool_call>`")
    if function := cursor.take(r"<function=([^<>\n]*)>"):
        arguments: dict[str, object] = {}
        while parameter := cursor.take(r"<parameter=([^<>\n]*)>"):
            value = cursor.body("</parameter>", r"<parameter=|</function>\s*</tool_call>")
            # The template may set a value between two newlines of its own.
            framed = len(value) > 1 and value[0] == value[-1] == "\n"
            add_parameter(arguments, parameter[1], value[1:-1] if framed else value)
        cursor.expect("</function>", "`</function>`")
        calls = [Call(function[1], arguments)]
    else:
        cursor.skip_space()
        call, cursor.at = json_calls.decode(text, cursor.at)
        calls = json_calls.calls_in(call)
    cursor.expect("</tool_call>", "`</tool_call>`")
    if not calls:
        raise malformed("The `<tool_call>` has no `name` and `arguments`; add them")
    return calls, cursor.at
