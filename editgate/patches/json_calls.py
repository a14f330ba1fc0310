"""Tool calls in JSON, in the shapes that model APIs give them."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from editgate.errors import CannotCheck
from editgate.patches.calls import Call
from editgate.patches.operations import MAX_CALLS, malformed

OPENER = r'(?:^|(?<=[.:] ))[ \t]{0,40}(?:\[\s{0,40})?\{\s{0,40}"'
_NAMES = ("name", "tool_name", "toolName", "tool")
_ARGUMENTS = ("arguments", "input", "tool_input", "parameters", "args", "toolArgs")
_WRAPPERS = (
    "choices",
    "message",
    "content",
    "output",
    "tool_calls",
    "function",
    "function_call",
    "functionCall",
)


def read(text: str, previous: int, at: int) -> tuple[list[Call], int]:
    start = at + len(text[at : at + 50]) - len(text[at : at + 50].lstrip())
    keys = "|".join((*_ARGUMENTS, "tool_calls", "tool_use"))
    try:
        value, end = decode(text, start)
    except CannotCheck:
        # Prose may show JSON that is no call. At the very end, though, a call was cut off.
        if (
            re.search(f'"(?:{keys})"', text[start : start + 400])
            or "}" not in text[start : start + 400]
        ):
            raise
        return [], start + 1
    return calls_in(value), end


def decode(text: str, at: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False).raw_decode(
            text, at
        )
    except CannotCheck:
        raise
    except (ValueError, RecursionError) as error:
        reason = (
            error.msg.removesuffix(" starting at")
            if isinstance(error, json.JSONDecodeError)
            else "too deep or too large"
        )
        raise malformed(
            f"The tool call is not valid JSON, or was cut off ({reason}); send it whole"
        ) from None


def calls_in(value: Any) -> list[Call]:
    calls = list(_calls(value))
    if len(calls) > MAX_CALLS:
        raise malformed(f"The reply holds more than {MAX_CALLS} calls; send fewer at a time")
    return [Call(name, _decoded(arguments)) for name, arguments in calls]


def _decoded(given: Any) -> Any:
    """Some APIs put the arguments in a string, as JSON."""
    if not (isinstance(given, str) and given.lstrip().startswith("{")):
        return given
    value, end = decode(given.strip(), 0)
    if end < len(given.strip()):
        raise malformed("More text follows the tool call's arguments; send one object")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise malformed(f"The key `{key}` appears twice in the tool call; give it once")
    return value


def _calls(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _calls(item)
    elif isinstance(value, dict):
        names = [value[key] for key in _NAMES if isinstance(value.get(key), str)]
        arguments = [key for key in _ARGUMENTS if key in value]
        if names and (len(arguments) > 1 or (arguments and len(set(names)) > 1)):
            raise malformed(
                "The tool call has two names or two sets of arguments; give one of each"
            )
        if names and arguments:
            yield names[0], value[arguments[0]]
        elif names and value.get("type") == "tool_use":
            yield names[0], None
        yield from (
            _calls([value[key] for key in _WRAPPERS if key in value])
            if value.keys() & _WRAPPERS
            else ()
        )
