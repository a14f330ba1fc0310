"""Each rule's manual, for `editgate explain`, for SARIF and for the docs."""

from __future__ import annotations

from editgate.errors import CannotCheck, nearest
from editgate.policy.settings import CHECKERS, LINTERS
from editgate.rules import RULES


def manual(rule: str) -> str:
    linter, _, code = rule.partition("/")
    if linter in LINTERS:
        return (
            f"A new finding of {linter}.\n\nIts own documentation explains {code or 'each code'}.\n"
        )
    if linter in CHECKERS:
        return (
            f"A new error of the type checker {linter}.\n\n"
            "It was not there before the change, though its file may be untouched. "
            f"The checker's own\ndocumentation explains {code or 'each code'}. `--no-types` leaves the checker out.\n"
        )
    if rule not in RULES:
        message = f"`{rule}` is not a rule; the nearest is `{nearest(rule, RULES)}`."
        raise CannotCheck("usage", message)
    return RULES[rule].manual


def meaning(rule: str) -> str:
    return manual(rule).partition("\n")[0]


def silencing(rule: str) -> str:
    key = f'"{rule}"' if "/" in rule else rule  # TOML allows no slash in a bare key.
    return (
        f"**If it is wrong:** put `editgate: ignore[{rule}]` in a comment on the line, or alone above it. Or, in\n"
        f'`.editgate.toml`, add the file to `exclude` or set `severity.{key} = "off"`, and\n'
        "commit that first. "
        "`git commit --no-verify` skips the hook once.\n"
    )


def page(rule: str) -> str:
    return f"## {rule}\n\n{manual(rule)}\n{silencing(rule)}"


def all_pages() -> str:
    """The text of `docs/rules.md`."""
    head = "# Rules\n\n`editgate explain RULE` prints these pages. `make docs` writes this file from them.\n"
    pages = (f"## {rule}\n\n{manual(rule)}" for rule in RULES)
    return "\n".join([head, silencing("RULE"), *pages])
