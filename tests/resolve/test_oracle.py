"""`--exhaustive` is the oracle: skipping files saves time, and must never change a report."""

import random

import pytest

from tests.projects import PROJECTS, damaged
from tests.support import findings


@pytest.mark.parametrize("language", PROJECTS)
def test_the_projects_are_sound(language):
    assert findings({}, PROJECTS[language]) == []


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("language", PROJECTS)
def test_seeded_damage_gets_the_same_report(language, seed):
    """`findings` compares the two reports."""
    pick, before, elsewhere = random.Random(seed), PROJECTS[language], 0
    for _ in range(80):
        after = damaged(pick, before)
        elsewhere += any(
            f.split()[1].partition(":")[0] not in after for f in findings(before, after)
        )
    assert elsewhere >= 5


def test_the_oracle_finds_what_a_faulty_search_would_miss(monkeypatch):
    monkeypatch.setattr("editgate.resolve.dependents.Dependents.search", lambda *_: None)
    with pytest.raises(AssertionError):
        findings({"a.py": "A = 1\n", "b.py": "from a import A\n"}, {"a.py": "B = 1\n"})
