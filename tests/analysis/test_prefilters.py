"""Skipping bodies, references and files saves time, and must never change a verdict."""

import random

import pytest

from editgate.analysis import edited
from editgate.analysis.reach import Reach
from editgate.languages import parsing
from editgate.languages.go import heads
from editgate.resolve import comparison, dependents, files, indexes
from editgate.rules import facts
from tests.projects import PROJECTS, damaged
from tests.support import findings

FAMILIES = {"typescript": "javascript"}


def every_file(self, _):
    self.words = {path: set() for path in self._after.tree.listing(self._after.project.suffixes)}


def with_no_prefilter(family, before, after):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(indexes, "_stretches", lambda *_: [(0, 1 << 40)])
        patch.setattr(parsing.Syntax, "excerpts", lambda *_: None)
        patch.setattr(parsing.Syntax, "can_survey", lambda *_: False)
        patch.setattr(comparison, "touches", lambda _: bool)
        patch.setattr(edited, "touches", lambda _: bool)
        patch.setattr(facts, "_outside_code", lambda _: [Reach(family)])
        patch.setattr(heads, "_places", lambda *_: [("func ", ""), (")", "")])
        patch.setattr(dependents.Users, "search", every_file)
        return findings(before, after)


def with_every_prefilter(before, after):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dependents, "SMALL", 0)
        patch.setattr(files.Files, "weight", lambda *_: 0)
        patch.setattr(dependents.Users, "_are_rarer", lambda *_: True)
        return findings(before, after)


@pytest.mark.parametrize("language", PROJECTS)
def test_the_projects_are_sound(language):
    assert findings({}, PROJECTS[language]) == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("language", PROJECTS)
def test_no_prefilter_changes_a_verdict(language, seed):
    pick, before, elsewhere = random.Random(seed), PROJECTS[language], 0
    for _ in range(80):
        after = damaged(pick, before)
        expected = with_no_prefilter(FAMILIES.get(language, language), before, after)
        assert (after, findings(before, after)) == (after, expected)
        assert (after, with_every_prefilter(before, after)) == (after, expected)
        elsewhere += any(found.split()[1].partition(":")[0] not in after for found in expected)
    assert elsewhere >= 5
