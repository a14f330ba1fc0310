"""Reads the usual forms of `check` without click, whose import would add half to a small check."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from editgate.cli.checking import Request
from editgate.reports import FORMATS

_FLAGS = {
    "--worktree": ("worktree", True),
    "--ci": ("ci", True),
    "--strict": ("strict", True),
    "--linters": ("linters", True),
    "--no-linters": ("linters", False),
    "--types": ("types", True),
    "--no-types": ("types", False),
    "--all": ("in_full", True),
    "--exhaustive": ("exhaustive", True),
    "--no-cache": ("cache", False),
    "--trust-project": ("trust_project", True),
    "--forbid-new-ignores": ("forbid_new_ignores", True),
}
_WITH_VALUE = ("--base", "--range", "--merge", "--format")


def request_of(arguments: Sequence[str]) -> Request | None:
    """None leaves the arguments to click, which also words every complaint about them."""
    options: dict[str, Any] = {}
    words = iter(arguments)
    for word in words:
        name, equals, value = word.partition("=")
        if word in _FLAGS:
            options.update([_FLAGS[word]])
        elif name in _WITH_VALUE:
            options[name[2:]] = value if equals else next(words, "")
        elif word == "-" and "patch" not in options:
            options["patch"] = word
        else:
            return None
    request = Request(**options)
    return request if request.format in FORMATS and not request.problem() else None
