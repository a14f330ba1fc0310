"""A project's optional settings."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from editgate.errors import CannotCheck, nearest
from editgate.model.documents import dig, strings
from editgate.model.tree import Tree
from editgate.policy import preferences
from editgate.records import NamedTuple

FILES = (".editgate.toml", "pyproject.toml")
VERSION = 1
# The tables of linters and type checkers are here so that settings can be checked without importing any of them.
LINTERS = {
    "ruff": ("python",),
    "biome": ("javascript", "typescript", "tsx", "css"),
    "shellcheck": ("shell",),
    "zig": ("zig",),
    "gofmt": ("go",),
    "ruby": ("ruby",),
    "php": ("php",),
    "cppcheck": ("c", "cpp"),
    "ktlint": ("kotlin",),
    "swiftlint": ("swift",),
}
CHECKERS: tuple[str, ...] = (
    "tsc",
    "vue-tsc",
    "svelte-check",
    "go",
    "cargo",
    "ty",
    "mypy",
    "pyright",
)


class Checkers(NamedTuple):
    """The type checkers for one change."""

    names: Collection[str]
    asked: bool = False
    """By a flag or a setting. Otherwise only a configured project is checked, and failure is a note."""
    listed: bool = False
    """The setting names them."""


class Settings(NamedTuple):
    exclude: Collection[str] = ()
    globals: Collection[str] = ()
    severity: Mapping[str, str] = {}
    linters: bool | Collection[str] | None = None
    linter_timeout: float | None = None
    types: bool | Collection[str] | None = None
    journal: bool = True
    file: str = ""
    """Where they were read from."""

    @property
    def linter_seconds(self) -> float:
        return self.linter_timeout or 30

    def chosen_linters(self, flag: bool | None) -> Collection[str]:
        """A flag comes first, then this setting, then the user's remembered choice."""
        choice = self.linters if self.linters is not None else preferences.linters_choice()
        if flag is False or not (flag or choice):
            return ()
        return choice if choice and choice is not True else LINTERS

    def chosen_checkers(self, flag: bool | None, by_default: bool) -> Checkers:
        """A flag comes first, then this setting, then the default of the entry point."""
        choice = self.types if flag is None else flag and (self.types or True)
        if choice is None:
            return Checkers(CHECKERS if by_default else ())
        if isinstance(choice, bool):
            return Checkers(CHECKERS if choice else (), asked=choice)
        # These take tsc's place in the projects that use them.
        stand_ins = ["vue-tsc", "svelte-check"] * ("tsc" in choice)
        names = list(dict.fromkeys([*map(_checker_name, choice), *stand_ins]))
        return Checkers(names, asked=bool(names), listed=bool(names))


def _checker_name(name: str) -> str:
    return {"go vet": "go", "go-vet": "go", "cargo check": "cargo", "cargo-check": "cargo"}.get(
        name, name
    )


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
    "types": (
        lambda value: isinstance(value, bool) or _is_strings(value),
        "true, false or a list of type checkers",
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


def not_a_rule(name: str, rules: Collection[str]) -> str:
    """Returns what to say about a misspelt rule, or `""` if it is one."""
    if name in rules or name.partition("/")[0] in (*LINTERS, *CHECKERS):
        return ""
    return (
        f"`{name}` is not a rule; the nearest is `{nearest(name, [*rules, *LINTERS, *CHECKERS])}`"
    )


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
        if problem := not_a_rule(rule, rules):
            raise refuse(problem)
        if level not in ("error", "warning", "off"):
            raise refuse(f'the severity of `{rule}` must be "error", "warning" or "off"')
    for name in strings(table.get("linters")):
        if name not in LINTERS:
            raise refuse(f"`{name}` is not a linter; the nearest is `{nearest(name, LINTERS)}`")
    for name in strings(table.get("types")):
        if _checker_name(name) not in CHECKERS:
            raise refuse(
                f"`{name}` is not a type checker; the nearest is `{nearest(name, CHECKERS)}`"
            )
    given = {key.replace("-", "_"): value for key, value in table.items() if key != "version"}
    return Settings(**given, file=file)
