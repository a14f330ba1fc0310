"""Writes the generated docs: the rules page, and a picture of a real report for the README."""

from __future__ import annotations

import io
import re
from pathlib import Path

from rich.console import Console

from editgate import patches
from editgate.cli.terminal import draw
from editgate.gate import Options, judge
from editgate.patches.applier import apply
from editgate.reports.manuals import all_pages
from editgate.sources.patched import patched_change, target_of

ROOT = Path(__file__).parents[1]
# rich's own template loads a font from the web.
_FONTS = re.compile(r"\s*@font-face \{.*?\}", re.DOTALL)


def picture() -> str:
    example = ROOT / "examples/renamed-method"
    target = target_of(None, folder=str(example))
    applied = apply(patches.parse((example / "edit.patch").read_bytes()), target)
    console = Console(record=True, width=80, file=io.StringIO(), force_terminal=True)
    draw(judge(patched_change(applied, target), Options()), console)
    return _FONTS.sub("", console.export_svg(title="git commit", unique_id="report"))


if __name__ == "__main__":
    (ROOT / "docs/rules.md").write_text(all_pages(), encoding="utf-8")
    (ROOT / "docs/report.svg").write_text(picture(), encoding="utf-8")
