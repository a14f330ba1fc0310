"""Types are checked when a turn ends, and never on an edit."""

import json

from tests.agents.test_hook import hook, payload
from tests.support import table, with_prelude
from tests.typed import ON, PROJECT, WRONG, mypy_plugin, own_tsc, tracked_tsc

START, STOP = payload("claude", "start"), payload("claude", "stop")
EDIT = {"file_path": "m.ts", "old_string": "14", "new_string": '"14"'}


def test_a_turn_checks_types_unasked(empty):
    empty.commit(PROJECT)
    own_tsc(empty)
    empty.write(WRONG)
    assert "[tsc/TS2322]" in hook(empty, STOP)["reason"]


def test_an_unasked_checker_that_fails_gives_the_user_one_line(empty):
    empty.commit(PROJECT)
    own_tsc(empty, "exit 3")
    empty.write(WRONG)
    answer = hook(empty, STOP)
    assert list(answer) == ["systemMessage"]
    assert answer["systemMessage"].startswith("editgate: types were not checked: in tsconfig.json")


def test_the_setting_turns_a_turns_types_off(empty):
    empty.commit(PROJECT | {".editgate.toml": "types = false\n"})
    mark = own_tsc(empty)
    empty.write(WRONG)
    assert (hook(empty, STOP), mark.exists()) == (None, False)


def test_a_wrong_type_sends_the_agent_back_only_at_the_end(empty):
    empty.commit(PROJECT | ON)
    mark = own_tsc(empty)
    hook(empty, START)
    assert hook(empty, payload("claude", "before", "a") | {"tool_input": EDIT}) is None
    empty.write(WRONG)
    assert hook(empty, payload("claude", "after", "a") | {"tool_input": EDIT}) is None
    assert not mark.exists()
    reason = hook(empty, STOP)["reason"]
    assert ("a.ts:2:14" in reason, "[tsc/TS2322]" in reason, mark.exists()) == (True,) * 3
    empty.write({"a.ts": PROJECT["a.ts"].replace("number", "string")})
    assert hook(empty, STOP | {"stop_hook_active": True}) is None


@table(
    {
        "it crashes": ("kill -SEGV $$", 90, "crashed"),
        "it would outlast the hook": ("sleep 200", 3, "timed out after"),
        "the time is used up": ("sleep 200", 0, "had no time left"),
    }
)
def test_the_user_is_told_of_a_checker_that_failed(script, seconds, reason, empty):
    empty.commit(PROJECT | ON)
    own_tsc(empty, script)
    empty.write(WRONG)
    env = with_prelude(empty, f"import editgate.agents.hook as h; h._TURN_SECONDS = {seconds}")
    reply = json.loads(empty.editgate("hook", stdin=json.dumps(STOP), env=env).out)
    assert list(reply) == ["systemMessage"]
    assert f"tsconfig.json: types were not checked: tsc {reason}" in reply["systemMessage"]


def test_switching_types_off_is_told_and_counts_from_the_next_turn(empty):
    empty.commit(PROJECT | ON)
    hook(empty, START)
    empty.write(WRONG | {".editgate.toml": "types = false\n"})
    notice = "This turn changed editgate's own settings: `types`."
    reply = hook(empty, STOP)
    assert reply["decision"] == "block"
    assert "[tsc/TS2322]" in reply["reason"]
    assert reply["reason"].endswith(notice)


def test_a_turn_that_switches_types_on_runs_none_of_the_projects_code(empty):
    mark = tracked_tsc(empty)
    empty.commit(PROJECT)
    hook(empty, START)
    empty.write(WRONG | ON)
    assert "own settings: `types`" in json.dumps(hook(empty, STOP))
    assert not mark.exists()


@table({"a fresh clone": (False,), "a trusted one": (True,)})
def test_a_turn_runs_a_plugin_only_with_recorded_trust(is_recorded, empty):
    mark = mypy_plugin(empty)
    empty.commit(ON)
    empty.git("config", "editgate.trustProject", str(is_recorded))
    hook(empty, START)
    empty.write({"a.py": "A = 1\n"})
    is_told = "editgate install --trust-project" in json.dumps(hook(empty, STOP))
    assert (mark.exists(), is_told) == (is_recorded, not is_recorded)
