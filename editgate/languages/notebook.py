"""Jupyter notebooks: JSON whose Python cells are checked as one module."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from editgate.languages.json import LANGUAGE as JSON
from editgate.languages.spec import Inner
from editgate.model.source import Source
from editgate.syntax.brackets import net_opened

_RUNS_PYTHON = ("%%time", "%%capture", "%%prun", "%%debug")
# These define names that cannot be seen from here, as a star import does.
_DEFINES_NAMES = r"%(?:run|pylab|load|store|cython|sql|R|bigquery|script|bash.*--out)\b"
_AUTOMAGIC = r"(?:pip|conda|cd|ls|pwd|cat|mkdir|rm|cp|mv|env|run|time|timeit|matplotlib|load_ext)"
_ANY_NAME = "from IPython import *"


def _python_lines(lines: list[str]) -> Iterator[str]:
    """IPython's own syntax is replaced line for line."""
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    other_language = first.lstrip().startswith("%%") and not first.lstrip().startswith(_RUNS_PYTHON)
    margin = len(first) - len(first.lstrip())
    continued, depth = False, 0
    for text in lines:
        line = text[margin:] if text[:margin].isspace() else text
        magic = re.match(
            rf"(\s*)(?:([\w, ]+=)\s*[!%]|[!%?]|[\w.*]+\?\??\s*$|{_AUTOMAGIC}(?: +[\w./~-]|$))", line
        )
        timed = re.match(r"(\s*)%time\s+(.*)", line)
        is_magic = (
            magic and not timed and (depth <= 0 or not re.match(r"\s*(?:% |%\(|!=|\w)", line))
        )
        if re.match(rf"%?{_DEFINES_NAMES}", line):
            yield _ANY_NAME
        elif other_language or continued:
            yield ""
        elif is_magic and magic:
            yield magic[1] + (f"{magic[2]} 0" if magic[2] else "pass")
            depth = 0
        else:
            yield timed[1] + timed[2] if timed else line
        depth += net_opened(line)
        continued = bool(continued or is_magic) and (
            line.endswith("\\") or (depth > 0 and "!" not in line)
        )


def _is_meant_to_fail(cell: dict[str, Any]) -> bool:
    saved = [output.get("ename") for output in cell.get("outputs", ())]
    tagged = "raises-exception" in cell.get("metadata", {}).get("tags", ())
    return tagged or not {"SyntaxError", "IndentationError", "NameError"}.isdisjoint(saved)


def _cells(source: Source) -> list[Inner]:
    try:
        notebook = json.loads(source.text)
        metadata = notebook.get("metadata", {})
        kernel = metadata.get("kernelspec", {}).get("language")
        if (
            kernel or metadata.get("language_info", {}).get("name") or "python"
        ).lower() != "python":
            return []
        cells = [(cell, "".join(cell["source"]).split("\n")) for cell in notebook["cells"]]
        skipped = [cell["cell_type"] != "code" or _is_meant_to_fail(cell) for cell, _ in cells]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return []
    keys = [found.end() for found in re.finditer(r'(?<!\\)"source"\s*:\s*', source.text)]
    code: list[str] = []
    places: list[int] = []
    for index, (_, lines) in enumerate(cells):
        if not skipped[index]:
            key = keys[index] if len(keys) == len(cells) else 0
            first, _ = source.position(key)
            one_per_line = source.text.startswith("[\n", key)
            code += _python_lines(lines)
            places += (first + (1 + n) * one_per_line for n in range(len(lines)))

    def place(line: int, column: int) -> tuple[int, int]:
        outer = places[min(line, len(places)) - 1]
        return outer, source.line(outer).find('"') + 1 + column

    return [Inner("python", "".join(f"{line}\n" for line in code), place)]


LANGUAGE = JSON._replace(name="notebook", inner=_cells)
