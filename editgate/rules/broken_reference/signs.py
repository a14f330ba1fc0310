"""Cheap signs that an edit is worth reading for names. They pick files, and decide no verdict."""

from __future__ import annotations

import re
from collections import Counter

from editgate.errors import Unverifiable
from editgate.model.change import FileEdit

_CATALOGUES = ("locale", "lang", "i18n", "messages/", "translations/")
_PIPELINES = (".github/", ".gitlab", "compose")
_DECLARES_IN_PYTHON = (
    "fixture",
    ".route(",
    "Blueprint(",
    "add_url_rule",
    "urlpatterns",
    '("/',
    "('/",
)
_IN_PYTHON = (
    r"\bdef \w+|@[\w.]+|(?:name|namespace|endpoint)\s*=\s*[^\s,)]+|\b(?:Blueprint|include|as_view)\(.*"
    r"""|add_url_rule.*|^\s*["'][\w-]+["'],$"""
)
_RENAME = ("app_name =", "endpoint=")
_KEY = r"^\s*(?:- )?[^\s:#][^:\n]*(?::|$)"
_DIRECT_RUN = r"""(?m)(?:^|run:|script:|": *"|[&;|]|RUN|CMD|ENTRYPOINT|exec|sudo|=\S* )[\s\["'@/-]*[\w.-]+/[\w.]"""


def may_lose_a_name(edit: FileEdit) -> bool:
    """Whether the removed lines hold something like a declaration that the added lines lack."""
    if edit.added or edit.before.entry.kind != "file":
        return False
    try:
        pattern = _declaration(edit := edit.unread())
        if not pattern or edit.deleted or edit.renamed:
            return bool(pattern)
        # These give a name another owner, or another spelling, without removing a line.
        if any(edit.added_text.count(w) > edit.removed_text.count(w) for w in _RENAME):
            return True
        old, new = (
            Counter(re.findall(pattern, text, re.M))
            for text in (edit.removed_text, edit.added_text)
        )
        return bool(old - new)
    except Unverifiable:
        return False


def _declaration(edit: FileEdit) -> str:
    """A pattern for what may declare a name in this file, if anything can."""
    path = edit.before.path.lower()
    if path.endswith(".py"):
        return _IN_PYTHON if any(word in edit.before.text for word in _DECLARES_IN_PYTHON) else ""
    if path.endswith(".json"):
        is_read = path.endswith("package.json") or any(word in path for word in _CATALOGUES)
        return r'"name": *"[^"]*"|"[^"\n]*" *:' if is_read else ""
    if path.endswith((".yml", ".yaml")):
        is_read = any(word in path for word in (*_PIPELINES, *_CATALOGUES))
        return rf"^stages:.*|{_KEY}" if is_read else ""
    if path.endswith((".js", ".jsx", ".ts", ".tsx")):
        return r"^.*?\b(?:default|exports)\b" if "app/" in path or "pages/" in path else ""
    if path.endswith(("makefile", ".mk")):
        return r"^[^\t\n:=]+:"
    return r"(?i)\bAS\s+\S+" if _is_dockerfile(path) else ""


def _is_dockerfile(path: str) -> bool:
    return "dockerfile" in path or "containerfile" in path


def loses_its_bit(edit: FileEdit) -> bool:
    return edit.before.entry.executable is True and edit.after.entry.executable is False


def may_run_a_new_file(edit: FileEdit) -> bool:
    """Whether an added line has a path where a command may start."""
    path = edit.path.lower()
    is_pipeline = path.endswith((".yml", ".yaml")) and path.startswith((".github/", ".gitlab"))
    if not (is_pipeline or path.endswith(("package.json", "makefile")) or _is_dockerfile(path)):
        return False
    try:
        return edit.after.entry.kind == "file" and bool(
            re.search(_DIRECT_RUN, edit.unread().added_text)
        )
    except Unverifiable:
        return False
