"""The names that PHP supplies. Extensions vary, so a name that is not listed may exist too."""

from __future__ import annotations

import os
from functools import cache

VARIABLES = frozenset(
    """$GLOBALS $_COOKIE $_ENV $_FILES $_GET $_POST $_REQUEST $_SERVER $_SESSION
    $http_response_header $php_errormsg""".split()
)
ENUM_METHODS = ("cases()", "from()", "tryfrom()")


@cache
def _names() -> frozenset[str]:
    with open(os.path.join(os.path.dirname(__file__), "standard.txt"), encoding="utf-8") as file:
        return frozenset(name for line in file if line[0] != "#" for name in line.split())


def has(namespace: str, step: str) -> bool:
    return f"{namespace}\\{step}".lstrip("\\").lower() in _names()
