"""Writes one edit in each format that editgate reads."""

import json


def dsml(tool, arguments, mark="｜DSML｜", wrapper="tool_calls", raw=True):
    parameters = "".join(
        f'<{mark}parameter name="{name}" string="{str(raw).lower()}">'
        f"{value if raw else json.dumps(value, ensure_ascii=False)}</{mark}parameter>\n"
        for name, value in arguments.items()
    )
    return f'<{mark}{wrapper}>\n<{mark}invoke name="{tool}">\n{parameters}</{mark}invoke>\n</{mark}{wrapper}>'


def qwen(tool, arguments):
    parameters = "".join(f"<parameter={k}>\n{v}\n</parameter>\n" for k, v in arguments.items())
    return f"<tool_call>\n<function={tool}>\n{parameters}</function>\n</tool_call>"


CALLS = {
    "Anthropic": lambda tool, arguments: json.dumps(
        {"type": "tool_use", "name": tool, "input": arguments}
    ),
    "OpenAI": lambda tool, arguments: json.dumps(
        {"tool_calls": [{"function": {"name": tool, "arguments": json.dumps(arguments)}}]}, indent=1
    ),
    "Hermes": lambda tool, arguments: (
        f"<tool_call>\n{json.dumps({'arguments': arguments, 'name': tool}, ensure_ascii=False)}\n</tool_call>"
    ),
    "Qwen": qwen,
    "DSML": dsml,
    "DSML 3.2": lambda *call: dsml(*call, wrapper="function_calls"),
    "DSML 4.1": lambda *call: dsml(*call, mark="｜DSML｜ ", wrapper="calls"),
    "DSML in ASCII": lambda *call: dsml(*call, mark="|DSML|"),
    "DSML with doubled bars": lambda *call: dsml(*call, mark="｜｜DSML｜｜"),
    "DSML with JSON values": lambda *call: dsml(*call, raw=False),
}


def marked(mark, text):
    return "".join(f"{mark}{line}\n" for line in text.split("\n")[:-1])


def replacing(format, path, old, new):
    """`old` and `new` are whole lines."""
    if format in CALLS:
        return CALLS[format]("Edit", {"file_path": path, "old_string": old, "new_string": new})
    return {
        "Begin Patch": f"*** Begin Patch\n*** Update File: {path}\n@@\n{marked('-', old)}{marked('+', new)}*** End Patch",
        "SEARCH/REPLACE": f"{path}\n```\n<<<<<<<<< SEARCH\n{old}=========\n{new}>>>>>>>>> REPLACE",
        "diff": f"--- {path}\n+++ {path}\n@@ ... @@\n{marked('-', old)}{marked('+', new)}",
    }[format]


ENVELOPES = [*CALLS, "Begin Patch", "SEARCH/REPLACE"]
FORMATS = [*ENVELOPES, "diff"]
