"""Reading configuration whose shape cannot be trusted.

A text that does not parse is an empty table. Its syntax error is another rule's to report.
"""

from __future__ import annotations

from typing import Any


def strings(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def dig(document: object, *keys: str) -> Any:
    for key in keys:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def table(document: object, *keys: str) -> dict[str, Any]:
    value = dig(document, *keys)
    return value if isinstance(value, dict) else {}


def values(document: object) -> list[Any]:
    return list(table(document).values())


def items(value: object) -> list[Any]:
    """A list, where one item may stand for it."""
    return value if isinstance(value, list) else [] if value is None else [value]


def json_table(text: str) -> dict[str, Any]:
    import json

    try:
        return table(json.loads(text))
    except (ValueError, RecursionError):
        return {}


def toml_table(text: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text)
    except (ValueError, RecursionError):
        return {}


def ini_table(text: str) -> dict[str, dict[str, str]]:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return {}
    return {title: dict(section) for title, section in parser.items()}
