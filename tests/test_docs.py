import re
import runpy

import pytest

from benchmarks.regression import verdict
from editgate.reports.manuals import all_pages
from tests.support import ROOT


def test_the_rules_page_is_current():
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == all_pages(), "run `make docs`"


def test_the_picture_shows_the_current_report():
    def words(picture):
        return "".join(re.findall(r">([^<>]*)</text>", picture)).replace("&#160;", "").split()

    drawn = runpy.run_path(str(ROOT / "docs/generate.py"))["picture"]()
    assert words((ROOT / "docs/report.svg").read_text(encoding="utf-8")) == words(drawn), (
        "run `make docs`"
    )


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    def leads_somewhere(path, anchor):
        target = page.parent / path if path else page
        if not (anchor and target.exists()):
            return target.exists()
        headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]

    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not leads_somewhere(*link)] == []


@pytest.mark.parametrize(
    ("base", "head", "expected"),
    [(1, 1.09, "ok"), (0.05, 0.058, "NOISE"), (0.05, 0.07, "FAIL"), (1, 0.5, "ok")],
)
def test_the_regression_reports_verdicts(base, head, expected):
    assert verdict(base, head, 0.01) == expected
