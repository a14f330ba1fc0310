import json

import pytest

from editgate.install.agents import AGENTS
from editgate.model.documents import dig
from tests.support import BROKEN, SOUND, need, table


def edit(old, new, names=("file_path", "old_string", "new_string")):
    return dict(zip(names, ("app.py", old, new), strict=True))


def payload(agent, phase, old="", new=""):
    """As each agent's documentation gives it."""
    claude = {
        "start": "UserPromptSubmit",
        "before": "PreToolUse",
        "after": "PostToolUse",
        "stop": "Stop",
    }
    tool = {"tool_name": "Edit", "tool_input": edit(old, new)} if old else {}
    if agent == "copilot":
        arguments = json.dumps(edit(old, new, ("path", "old_str", "new_str")))
        tool = {"toolName": "edit", "toolArgs": arguments}
        rest = {
            "start": {"prompt": "Go"},
            "before": tool,
            "after": tool | {"toolResult": {}},
            "stop": {"stopReason": "end_turn"},
        }
        return {"sessionId": "s", "timestamp": 1, **rest[phase]}
    if agent == "codex":
        patch = f"*** Begin Patch\n*** Update File: app.py\n-{old}\n+{new}\n*** End Patch"
        tool = {"turn_id": "t"} | (
            {"tool_name": "apply_patch", "tool_input": {"command": patch}} if old else {}
        )
    if agent == "gemini":
        events = {
            "start": "BeforeAgent",
            "before": "BeforeTool",
            "after": "AfterTool",
            "stop": "AfterAgent",
        }
        return {
            "session_id": "s",
            "timestamp": "t",
            "hook_event_name": events[phase],
            **tool,
            "tool_name": "replace",
        }
    if agent == "cursor":
        events = {
            "start": "beforeSubmitPrompt",
            "before": "preToolUse",
            "after": "postToolUse",
            "stop": "stop",
        }
        return {
            "conversation_id": "s",
            "cursor_version": "2",
            "hook_event_name": events[phase],
            **tool,
        }
    return {"session_id": "s", "hook_event_name": claude[phase], **tool}


def hook(repo, event):
    done = repo.editgate(
        "hook", stdin="\ufeff\ufeff" + json.dumps({"cwd": str(repo.path), **event}), cwd=".."
    )
    assert (done.returncode, done.err) == (0, "")
    return json.loads(done.out) if done.out else None


DENIAL = ("hookSpecificOutput", "permissionDecisionReason")
CONTEXT = ("hookSpecificOutput", "additionalContext")


@table(
    {
        "claude": ("claude", DENIAL, CONTEXT, "reason"),
        "codex": ("codex", DENIAL, CONTEXT, "reason"),
        "gemini": ("gemini", ("reason",), CONTEXT, "reason"),
        "cursor": ("cursor", ("agent_message",), ("additional_context",), "followup_message"),
        "copilot": ("copilot", ("permissionDecisionReason",), ("additionalContext",), "reason"),
    }
)
def test_a_turn_in_each_dialect(agent, denial, context, stop, repo):
    assert hook(repo, payload(agent, "start")) is None
    reply = hook(repo, payload(agent, "before", "def home():", "def home(:"))
    assert (
        '"deny"' in json.dumps(reply),
        "app.py:4:9: `(` is never closed" in dig(reply, *denial),
    ) == (True, True)
    assert hook(repo, payload(agent, "before", "import os", "import sys")) is None
    assert hook(repo, payload(agent, "before", "not there", "(")) is None
    repo.write({"app.py": SOUND.replace("import os", "import sys")})
    told = dig(hook(repo, payload(agent, "after", "import os", "import sys")), *context)
    assert (
        "app.py:5:12" in told,
        "removed from app.py:1: import os" in told,
        "ignore" in told,
    ) == (True, True, False)
    assert "app.py:5:12" in hook(repo, payload(agent, "stop"))[stop]
    again = {"loop_count": 1} if agent == "cursor" else {"stop_hook_active": True}
    last = hook(repo, payload(agent, "stop") | again)
    if agent in ("cursor", "copilot"):
        assert last is None
    else:
        assert (list(last), "app.py:5:12" in last["systemMessage"]) == (["systemMessage"], True)


def test_the_agents_commits_count_and_the_users_unfinished_files_do_not(repo):
    repo.write({"draft.py": "unfinished\n", "lib/other.py": "(\n"})
    hook(repo, payload("claude", "start"))
    assert hook(repo, payload("claude", "stop")) is None
    repo.commit({"app.py": BROKEN, "draft.py": "unfinished\nA = 1\n"})
    reason = hook(repo, payload("claude", "stop"))["reason"]
    assert [line.split(":")[0] for line in reason.split("\n") if line.endswith("]")] == ["app.py"]
    assert hook(repo, payload("claude", "stop") | {"session_id": "no record"}) is None


@pytest.mark.parametrize(
    "given",
    [
        b"",
        b"{no",
        b"[]",
        b"\xff",
        b'{"hook_event_name": "Other"}',
        b'{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": 1}',
    ],
)
def test_an_unusable_payload_lets_the_agent_go_on(repo, given):
    for extra in ([], ["--unknown"]):
        done = repo.editgate("hook", *extra, stdin=given)
        assert (done.returncode, done.out, done.err.count("\n")) == (0, "", 1)


def commands(value):
    if isinstance(value, dict):
        return [value[key] for key in ("command", "bash") if key in value] + commands(
            list(value.values())
        )
    return (
        [command for item in value for command in commands(item)] if isinstance(value, list) else []
    )


@pytest.mark.parametrize("agent", [name for name in AGENTS if name != "opencode"])
def test_install_merges_and_its_command_survives_a_missing_editgate(repo, agent):
    theirs = (
        json.dumps(
            {"model": "é", "version": 1, "hooks": {"Stop": [{"hooks": [{"command": "make"}]}]}},
            indent=4,
            ensure_ascii=False,
        )
        + "\n"
    )
    repo.write({AGENTS[agent]: theirs})
    repo.editgate("install", agent)
    once = repo.read(AGENTS[agent])
    repo.editgate("install", agent)
    assert repo.read(AGENTS[agent]) == once
    (command,) = set(commands(json.loads(once))) - {"make"}
    event = json.dumps(payload(agent, "before", "import os", "("))
    assert "deny" in repo.run("/bin/sh", "-c", command, stdin=event).out
    absent = repo.run("/bin/sh", "-c", command, stdin=event, env=repo.path_of_only("git"))
    assert (absent.returncode, absent.out, absent.err) == (0, "", "")
    repo.editgate("uninstall", agent)
    assert repo.read(AGENTS[agent]) == theirs


@pytest.mark.parametrize("agent", AGENTS)
def test_uninstall_leaves_nothing_behind(repo, agent):
    repo.editgate("install", agent)
    assert repo.git("status", "--porcelain", "-uall") == f"?? {AGENTS[agent]}"
    repo.editgate("uninstall", agent)
    assert repo.git("status", "--porcelain") == ""


def test_settings_that_do_not_parse_are_left_and_named(repo):
    repo.write({".claude/settings.json": "{ // mine"})
    assert ".claude/settings.json" in repo.refusal("install", "claude")
    assert repo.read(".claude/settings.json") == "{ // mine"


DRIVER = """
import { writeFileSync } from "node:fs";
import { Editgate } from "./plugin.mjs";
const seen = [];
const client = { session: { prompt: async ({ body }) => seen.push(body.parts[0].text) } };
const hooks = await Editgate({ directory: process.cwd(), client });
const call = { tool: "edit", sessionID: "s" };
const edit = (newString) => ({ filePath: "app.py", oldString: "import os", newString });
await hooks["chat.message"](call, { message: { agent: "build" } });
for (const text of ["import (", "import re"])
  await hooks["tool.execute.before"](call, { args: edit(text) }).catch((error) => seen.push(error.message));
writeFileSync("app.py", "import re\\nos.sep\\n");
const output = { output: "" };
await hooks["tool.execute.after"]({ ...call, args: edit("import re") }, output);
if (output.output) seen.push(output.output);
const info = { role: "assistant", sessionID: "s", finish: "stop" };
await hooks.event({ event: { type: "message.updated", properties: { info } } });
for (const _ of [1, 2]) await hooks.event({ event: { type: "session.idle", properties: { sessionID: "s" } } });
console.log(JSON.stringify(seen));
"""


def test_node_runs_the_opencode_plugin(repo):
    node = need("node")
    repo.editgate("install", "opencode")
    repo.write({"../plugin.mjs": repo.read(AGENTS["opencode"]), "../driver.mjs": DRIVER})
    seen = json.loads(repo.run(node, "../driver.mjs").out)
    assert [text.strip().split("\n")[1].rpartition(" ")[2] for text in seen] == [
        "[unbalanced-delimiter]",
        "[dropped-import]",
        "[dropped-import]",
    ]
    assert repo.run(node, "../driver.mjs", env=repo.path_of_only("git")).out == "[]\n"
