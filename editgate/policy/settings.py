"""A project's optional settings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from editgate.errors import CannotCheck, nearest
from editgate.model.documents import dig, strings
from editgate.model.tree import Tree

FILES = (".editgate.toml", "pyproject.toml")
VERSION = 1
LINTER_NAMES = (
    "ruff",
    "biome",
    "shellcheck",
    "zig",
    "gofmt",
    "ruby",
    "php",
    "cppcheck",
    "ktlint",
    "swiftlint",
)


class Settings(NamedTuple):
    exclude: Collection[str] = ()
    globals: Collection[str] = ()
    severity: Mapping[str, str] = {}
    linters: bool | Collection[str] | None = None
    linter_timeout: float = 30
    journal: bool = True


class Unparsable(Exception):
    """A settings file is not TOML. The arguments are its name and the reason."""


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and strings(value) == value


_KEYS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "version": (lambda value: value == VERSION, f"{VERSION}; a higher one needs a newer editgate"),
    "exclude": (_is_strings, "a list of gitignore patterns"),
    "globals": (_is_strings, "a list of names"),
    "severity": (lambda value: isinstance(value, dict), "a table of rules"),
    "linters": (
        lambda value: isinstance(value, bool) or _is_strings(value),
        "true, false or a list of linters",
    ),
    "linter-timeout": (
        lambda value: type(value) in (int, float) and 0 < value < 86400,
        "a positive number of seconds",
    ),
    "journal": (lambda value: isinstance(value, bool), "true or false"),
}


def load(tree: Tree, rules: Collection[str]) -> Settings:
    for file in FILES:
        text = tree.text(file) if tree.kind(file) == "file" else None
        if text is None or (file == "pyproject.toml" and "editgate" not in text):
            continue
        import tomli

        try:
            document = tomli.loads(text)
        except (ValueError, RecursionError) as error:
            raise Unparsable(file, str(error)) from None
        table = dig(document, "tool", "editgate") if file == "pyproject.toml" else document
        if table is not None:
            return _validated(file, table, rules)
    return Settings()


def _validated(file: str, table: object, rules: Collection[str]) -> Settings:
    def refuse(problem: str) -> CannotCheck:
        return CannotCheck("settings", f"{file}: {problem}.")

    if not isinstance(table, dict):
        raise refuse("`tool.editgate` must be a table")
    for key, value in table.items():
        if key not in _KEYS:
            raise refuse(f"`{key}` is not a setting; the nearest is `{nearest(key, _KEYS)}`")
        is_valid, wanted = _KEYS[key]
        if not is_valid(value):
            raise refuse(f"`{key}` must be {wanted}")
    for rule, level in table.get("severity", {}).items():
        if rule not in rules and rule.partition("/")[0] not in LINTER_NAMES:
            raise refuse(
                f"`{rule}` is not a rule; the nearest is `{nearest(rule, [*rules, *LINTER_NAMES])}`"
            )
        if level not in ("error", "warning", "off"):
            raise refuse(f'the severity of `{rule}` must be "error", "warning" or "off"')
    for name in strings(table.get("linters")):
        if name not in LINTER_NAMES:
            raise refuse(
                f"`{name}` is not a linter; the nearest is `{nearest(name, LINTER_NAMES)}`"
            )
    return Settings(**{k.replace("-", "_"): v for k, v in table.items() if k != "version"})
