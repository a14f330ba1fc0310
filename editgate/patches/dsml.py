"""DSML tool calls, with fullwidth, ASCII or doubled bars, and with or without a space after them."""

from __future__ import annotations

import re

from editgate.patches import json_calls
from editgate.patches.calls import Call
from editgate.patches.cursor import Cursor, add_parameter
from editgate.patches.operations import MAX_CALLS, malformed

_MARK = r" ?[|｜]{1,2} ?DSML ?[|｜]{1,2} ?"
OPENER = rf"<{_MARK}(?:tool_calls>|function_calls>|calls>|invoke )"


def read(text: str, previous: int, at: int) -> tuple[list[Call], int]:
    cursor = Cursor(text, at, "DSML envelope")
    wrapper = cursor.take(rf"<({_MARK})(tool_calls|function_calls|calls)>")
    spelling = wrapper or re.compile(f"<({_MARK})").match(text, at)
    assert spelling
    # Tags in another spelling than the envelope's own are just text.
    mark = re.escape(spelling[1].rstrip()) + " ?"
    calls: list[Call] = []
    for _ in range(MAX_CALLS + 1):
        call = cursor.take(rf'<{mark}invoke name="([^"\n]*)" ?>')
        if call is None:
            if wrapper:
                cursor.expect(f"</{mark}{wrapper[2]}>", f"the closer of `{wrapper[2]}`")
            if not calls:
                raise cursor.cut_off()
            return calls, cursor.at
        calls.append(Call(call[1], _arguments(cursor, mark)))
    raise malformed(f"The reply holds more than {MAX_CALLS} calls; send fewer at a time")


def _arguments(cursor: Cursor, mark: str) -> object:
    arguments: dict[str, object] = {}
    closer = f"</{mark}parameter>"
    whole: object = arguments
    if cursor.take(r"(?=\{)"):
        whole, cursor.at = json_calls.decode(cursor.text, cursor.at)
    while whole is arguments and (
        found := cursor.take(rf'<{mark}parameter name="([^"\n]*)"(?: string="(true|false)")? ?>')
    ):
        if found[2] == "false":
            cursor.skip_space()
            value, cursor.at = json_calls.decode(cursor.text, cursor.at)
            cursor.expect(closer, "the closer of `parameter`")
        else:
            value = cursor.body(
                closer,
                rf"<{mark}parameter name=|</{mark}invoke>\s*(?:<{mark}invoke |</{mark}\w*calls>|$)",
            )
        add_parameter(arguments, found[1], value)
    cursor.expect(f"</{mark}invoke>", "the closer of `invoke`")
    return whole
