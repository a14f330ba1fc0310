"""A check that runs out of time answers with what it has, and names the rest."""

import json
import random
from itertools import count
from types import SimpleNamespace

import pytest

from editgate.errors import OUT_OF_TIME
from editgate.gate import Options, judge
from editgate.sources.texts import text_change
from editgate.system import pace
from tests.agents.test_hook import payload
from tests.projects import PROJECTS, damaged
from tests.support import BROKEN, with_prelude


def reports_at_each_deadline(texts, monkeypatch):
    """The clock ticks whenever it is read. The last report was not cut short."""
    for deadline in count():
        clock = count(1)
        monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=clock.__next__))
        yield judge(text_change(texts), Options(pace=pace.Pace(deadline=deadline)))
        if next(clock) <= deadline + 1:
            return


@pytest.mark.parametrize("language", PROJECTS)
def test_no_finding_is_invented_and_none_is_lost_in_silence(language, monkeypatch):
    pick, before = random.Random(0), PROJECTS[language]
    for _ in range(3):
        after = before | damaged(pick, before)
        texts = [(path, before.get(path), text) for path, text in after.items()]
        *early, whole = reports_at_each_deadline(texts, monkeypatch)
        for report in early:
            assert not report.notes[len(whole.notes) :]
            assert set(report.findings) <= set(whole.findings)
            assert report == whole or OUT_OF_TIME in {file.reason for file in report.unverified}


def test_what_was_found_is_kept_and_a_dependent_is_named(monkeypatch):
    use = "from money import double\n"
    texts = [("money.py", "def double(): ...\n", "print(nope)\n"), ("till.py", use, use)]
    outcomes = [
        ([finding.path for finding in report.findings], [file.path for file in report.unverified])
        for report in reports_at_each_deadline(texts, monkeypatch)
    ]
    assert (outcomes[0], outcomes[-1]) == (([], ["money.py"]), (["money.py", "till.py"], []))
    assert (["money.py"], ["till.py"]) in outcomes


def test_the_end_of_a_turn_names_what_it_had_no_time_for(repo):
    repo.write({"app.py": BROKEN})
    env = with_prelude(repo, "import editgate.agents.hook as h; h._TURN_SECONDS = 0")
    reply = repo.editgate("hook", stdin=json.dumps(payload("claude", "stop")), env=env)
    assert f"unverified: app.py: {OUT_OF_TIME}" in json.loads(reply.out)["systemMessage"]
