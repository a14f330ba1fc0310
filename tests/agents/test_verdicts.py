"""What an agent's turn silenced, or left unchecked, gets a word and a record."""

import json

from tests.agents.test_hook import hook, payload
from tests.editing.test_unverified import FULL_FOLDER
from tests.support import BROKEN, SOUND, table, with_prelude

SWITCH_OFF = {".editgate.toml": 'exclude = ["*"]\njournal = false\n'}
SETTINGS_NOTICE = "This turn changed editgate's own settings: `exclude`, `journal`."
STOP = payload("claude", "stop")


def records(repo):
    return [json.loads(line) for line in repo.editgate("log", "--format", "json").out.splitlines()]


@table(
    {
        "a new fixture that is broken": ({}, {"tests/fixtures/a.py": "(\n"}),
        "what the user had excluded": (SWITCH_OFF, {"app.py": BROKEN}),
        "a file that never parsed": ({"a.py": "def\nA = 1\n"}, {"a.py": "def\nA = 2\n"}),
        "a setting that hides nothing": ({}, {".editgate.toml": "linter-timeout = 5\n"}),
    }
)
def test_a_turn_that_gets_no_word(before, during, repo):
    repo.write(before)
    hook(repo, payload("claude", "start"))
    repo.write(during)
    assert hook(repo, STOP) is None
    assert len(records(repo)) == (before != SWITCH_OFF)


@table(
    {
        "everything excluded": (SWITCH_OFF | {"app.py": BROKEN},),
        "the rule turned off": (
            {".editgate.toml": '[severity]\ndropped-import = "off"\n', "app.py": BROKEN},
        ),
        "a comment": ({"app.py": BROKEN.replace("getcwd()", "getcwd()  # noqa")},),
    }
)
def test_silencing_an_error_does_not_end_the_turn(during, repo):
    hook(repo, payload("claude", "start"))
    repo.write(during)
    assert "app.py:4:12" in hook(repo, STOP)["reason"]
    assert [record["verdict"] for record in records(repo)] == ["blocked"]
    again = hook(repo, STOP | {"stop_hook_active": True})
    assert (list(again), "app.py:4:12" in again["systemMessage"]) == (["systemMessage"], True)


@table({"claude": ("claude", "systemMessage"), "cursor": ("cursor", "followup_message")})
def test_switching_editgate_off_is_told_and_recorded(agent, key, repo):
    hook(repo, payload(agent, "start"))
    repo.write(SWITCH_OFF)
    assert hook(repo, payload(agent, "stop")) == {key: SETTINGS_NOTICE}
    assert len(records(repo)) == 1


def test_a_notice_never_sends_an_agent_back_twice(repo):
    repo.write(SWITCH_OFF)
    assert hook(repo, payload("cursor", "stop") | {"loop_count": 1}) is None


def test_settings_that_the_turn_made_unusable_are_told(repo):
    repo.write({".editgate.toml": "nonsense = 1\n", "app.py": BROKEN})
    assert "`nonsense` is not a setting" in hook(repo, STOP)["systemMessage"]


@table(
    {
        "after an edit": (payload("claude", "after", "import os", "import os os"), {}),
        "at the end": (STOP, {}),
        "beside an error": (STOP, {"a.json": "["}),
    }
)
def test_a_file_whose_parser_could_not_run_is_named(event, more, repo):
    repo.write({"app.py": SOUND.replace("import os", "import os os")} | more)
    done = repo.editgate("hook", stdin=json.dumps(event), env=with_prelude(repo, FULL_FOLDER))
    assert "unverified: app.py: ruff could not be run" in done.out
    assert ('"block"' in done.out) == bool(more)
