"""Agents' settings: with comments, for the user, and from an earlier release."""

import json

from editgate.install import template
from editgate.install.agents import AGENTS
from editgate.install.commented import without_comments
from tests.support import table

GEMINI = AGENTS["gemini"]
MOVERS = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME", "XDG_CONFIG_HOME")


@table(
    {
        "around a member": ('// one\n{\n  "url": "a//b" // two\n  /* three, } */\n}\n',),
        "with CRLF": ('{\r\n\t// one\r\n\t"a": 1\r\n}\r\n',),
        "with nothing else": ("{\n  // one\n}\n",),
        "among hooks": (
            '{\n  "hooks": {\n    "AfterTool": [\n      // one\n'
            '      {"hooks": [{"command": "make" /* two */}]} // three\n    ]\n  }\n}\n',
        ),
    }
)
def test_comments_in_geminis_settings_stay(theirs, repo):
    repo.write({GEMINI: without_comments(theirs)})
    repo.editgate("install", "gemini")
    expected = json.loads(repo.read(GEMINI))
    repo.write({GEMINI: theirs})
    assert repo.editgate("install", "gemini").returncode == 0
    assert json.loads(without_comments(repo.read(GEMINI))) == expected
    repo.editgate("uninstall", "gemini")
    assert repo.read(GEMINI) == theirs


@table(
    {
        "a trailing comma": ("gemini", '{"a": 1, // one\n}'),
        "an agent that reads no comments": ("claude", "{} // one"),
    }
)
def test_settings_that_the_agent_cannot_read_are_left(agent, text, repo):
    repo.write({AGENTS[agent]: text})
    assert AGENTS[agent] in repo.refusal("install", agent)
    assert repo.read(AGENTS[agent]) == text


@table(
    {
        "claude": ("claude", None, ".claude/settings.json"),
        "codex": ("codex", None, ".codex/hooks.json"),
        "gemini": ("gemini", None, ".gemini/settings.json"),
        "cursor": ("cursor", None, ".cursor/hooks.json"),
        "copilot": ("copilot", None, ".copilot/hooks/editgate.json"),
        "opencode": ("opencode", None, ".config/opencode/plugins/editgate.js"),
        "a folder that was moved": ("codex", "CODEX_HOME", "hooks.json"),
    }
)
def test_installing_for_the_user(agent, variable, name, repo, tmp_path):
    home = tmp_path / "home"
    env = dict.fromkeys(MOVERS, "") | dict.fromkeys(("HOME", "USERPROFILE"), str(home))
    env |= {variable: str(home)} if variable else {}
    assert repo.editgate("install", agent, "--user", env=env).returncode == 0
    assert ((home / name).exists(), repo.git("status", "--porcelain")) == (True, "")
    repo.editgate("uninstall", agent, "--user", env=env)
    assert not (home / name).exists()


def test_earlier_hooks_are_brought_up_to_date(repo):
    command = "if command -v editgate >/dev/null 2>&1; then editgate hook; fi; exit 0"
    old = {"type": "command", "bash": command, "matcher": "edit|create|apply_patch"}
    repo.write(
        {
            AGENTS["copilot"]: json.dumps({"version": 1, "hooks": {"preToolUse": [old]}}),
            AGENTS["opencode"]: "// Written by `editgate install opencode`.\nold();\n",
        }
    )
    for agent in ("copilot", "opencode"):
        repo.editgate("install", agent)
    assert json.loads(repo.read(AGENTS["copilot"])) == json.loads(template("copilot.json"))
    assert repo.read(AGENTS["opencode"]) == template("opencode.js")
