"""Takes out each `ignore_errors` of mypy's that a change adds, so that it cannot excuse itself."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress

from editgate.external.checkers.python.projects import is_config, read_ini
from editgate.external.checkers.spec import Project
from editgate.model.change import Change
from editgate.model.documents import strings

# mypy too finds such a comment by the start of a line, and not by parsing.
_COMMENT = re.compile(r"^(# mypy: .*?)\bignore[-_]errors\b(?:\s*=\s*\w+)?", re.MULTILINE)


def unsilenced(change: Change, project: Project) -> Iterator[tuple[str, str]]:
    sources = [edit for edit in change.edits if edit.path.endswith((".py", ".pyi"))]
    for edit in sources:
        if not edit.added and _COMMENT.search(text := change.after.text(edit.path) or ""):
            if not _COMMENT.search(change.before.text(edit.before.path) or ""):
                yield edit.path, _COMMENT.sub(r"\1", text)
    path, old_path = project.path, project.old_path or ""
    # Where a module or a pattern is renamed, a new entry may only carry on an old one.
    if not is_config(path) or not is_config(old_path) or any(edit.renamed for edit in sources):
        return
    old_text, text = change.before.text(old_path) or "", change.after.text(path) or ""
    if text != old_text:
        with suppress(ValueError, TypeError, AttributeError):  # mypy's run reports a bad file.
            old, _ = _keeping(old_path, old_text, set())
            new, text = _keeping(path, text, old)
            if old < new:
                yield path, text


def _keeping(path: str, text: str, kept: set[str]) -> tuple[set[str], str]:
    """The patterns whose errors are ignored (`""` for all), and the text with only some of them."""
    found: set[str] = set()
    if path.endswith(".toml"):
        import tomli
        import tomli_w

        document = tomli.loads(text)
        top = document.get("tool", {}).get("mypy", {})
        for section in (top, *top.get("overrides", ())):
            if _is_on(section.get("ignore_errors")):
                module = section.get("module", "")
                found.update(patterns := [module] if isinstance(module, str) else strings(module))
                if not kept.issuperset(patterns):
                    del section["ignore_errors"]
                    if still := sorted(kept.intersection(patterns)):
                        top["overrides"].append({"module": still, "ignore_errors": True})
        return found, tomli_w.dumps(document)
    parser = read_ini(text)
    for name in parser.sections():
        if name.partition("-")[0] == "mypy" and _is_on(parser[name].get("ignore_errors")):
            found.update(patterns := [each.strip() for each in name.partition("-")[2].split(",")])
            if not kept.issuperset(patterns):
                parser.remove_option(name, "ignore_errors")
                for pattern in kept.intersection(patterns):
                    parser.read_dict({f"mypy-{pattern}": {**parser[name], "ignore_errors": "True"}})
    parser.write(copy := io.StringIO())
    return found, copy.getvalue()


def _is_on(value: object) -> bool:
    return str(value).lower() in ("1", "on", "true", "yes")
