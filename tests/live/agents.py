"""How each agent is set up and started, and what its model says to use a tool."""

import json
import os
import platform
import shlex
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

from tests.live.wire import Call
from tests.support import EDITGATE, ROOT, Repo, need

PACKAGES = ROOT / ".tools/agents/node_modules"
PLATFORM = "linux-arm64" if platform.machine() == "aarch64" else "linux-x64"
PATIENCE = 240
"""Seconds. Only a hang should reach it, however busy the machine is."""


class Agent:
    def __init__(self, repo, model):
        self.repo, self.model = repo, model
        self.home = Repo(repo.path.parent / "home")
        self.home.write(
            {
                ".gitconfig": "[user]\nname = t\nemail = t@example.com\n",
                "bin/editgate": f"#!/bin/sh\nPYTHONPATH={shlex.quote(str(ROOT))} "
                f'exec {shlex.join(EDITGATE)} "$@"\n',
            }
        )
        programs = self.home.path / "bin"
        (programs / "editgate").chmod(0o755)
        for name, path in {"node": need("node"), "git": need("git")}.items():
            (programs / name).symlink_to(path)
        (self.home.path / "tmp").mkdir()
        self.env = {
            "HOME": str(self.home.path),
            "TMPDIR": str(self.home.path / "tmp"),
            "PATH": f"{programs}:/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        self.configure()

    @contextmanager
    def started(self, *command, cwd=""):
        """A process whose output goes to a file, and which leaves no children behind."""
        with open(self.home.path / "output", "wb") as output:
            process = subprocess.Popen(
                command,
                cwd=self.repo.path / cwd,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            sys.stdout.write(self.home.read("output"))

    def run(self, *command, cwd=""):
        with self.started(*command, cwd=cwd) as process:
            assert process.wait(PATIENCE) == 0
        return self.home.read("output")

    def install(self, *arguments):
        self.run("editgate", "install", *arguments)
        self.repo.commit({})

    def learn(self, steps):
        self.model.script += [
            (name, reply)
            for name, step in steps.items()
            for reply in (step if isinstance(step, list) else [step])
        ]

    def play(self, *options, cwd="", **steps):
        """Runs one prompt, which must use every step and no more. Returns what the user sees."""
        self.learn(steps)
        output = self.run(*self.program, *options, *self.prompt, "Do the task.", cwd=cwd)
        assert len(self.model.requests) == len(self.model.script), self.model.findings()
        return output

    def edits(self, *edits):
        return [call for edit in edits for call in self.edit(*edit)]

    def path(self, name):
        return str(self.repo.path / name)


class Claude(Agent):
    name = "claude"
    program = (PACKAGES / f"@anthropic-ai/claude-code-{PLATFORM}/claude",)
    prompt = (
        *("--permission-mode", "acceptEdits", "--allowedTools", "Bash,mcp__editgate"),
        *("--output-format", "stream-json", "--verbose", "-p"),
    )
    mcp_line = "claude mcp add editgate -- editgate mcp"

    def configure(self):
        self.env |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": "dummy",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }

    def edit(self, name, old, new):
        file = {"file_path": self.path(name)}
        return [Call("Read", file), Call("Edit", {**file, "old_string": old, "new_string": new})]

    def shell(self, command, **more):
        return Call("Bash", {"command": command, **more})

    def mcp(self, tool, **arguments):
        return Call(f"mcp__editgate__{tool}", arguments)


class Codex(Agent):
    name = "codex"
    program = ("node", PACKAGES / "@openai/codex/bin/codex.js")
    prompt = ("exec", "-s", "danger-full-access", "--dangerously-bypass-hook-trust")
    mcp_line = "codex mcp add editgate -- editgate mcp"

    def configure(self):
        self.env["SCRIPTED_KEY"] = "dummy"
        settings = f"""
            model_provider = "scripted"
            check_for_update_on_startup = false
            allow_login_shell = false
            analytics.enabled = false
            features.plugins = false
            features.enable_request_compression = false
            features.shell_snapshot = false
            [model_providers.scripted]
            name = "scripted"
            base_url = "{self.model.url}/v1"
            wire_api = "responses"
            env_key = "SCRIPTED_KEY"
            [projects.{json.dumps(str(self.repo.path))}]
            trust_level = "trusted"
        """
        self.home.write({".codex/config.toml": settings.rstrip() + "\n"})

    def script(self, *calls):
        lines = (f"text(await tools.{tool}({json.dumps(value)}));" for tool, value in calls)
        wait = f'// @exec: {{"yield_time_ms": {PATIENCE * 1000}}}'
        return Call("exec", "\n".join((wait, *lines)))

    def edit(self, *edit):
        return self.edits(edit)

    def edits(self, *edits):
        return [self.script(*(("apply_patch", self.patch(*edit)) for edit in edits))]

    def patch(self, name, old, new):
        lines = [*(f"-{x}" for x in old.splitlines()), *(f"+{x}" for x in new.splitlines())]
        head = ("*** Begin Patch", f"*** Update File: {self.path(name)}", "@@")
        return "\n".join((*head, *lines, "*** End Patch"))

    def shell(self, command):
        return self.script(("exec_command", {"cmd": command, "yield_time_ms": 30_000}))

    def mcp(self, tool, **arguments):
        return self.script((f"mcp__editgate__{tool}", arguments))


class Gemini(Agent):
    name = "gemini"
    program = ("node", PACKAGES / "@google/gemini-cli/bundle/gemini.js")
    prompt = ("-m", "gemini-2.5-pro", "--yolo", "-p")
    mcp_line = "gemini mcp add editgate editgate mcp"

    def configure(self):
        self.env |= {
            "GEMINI_API_KEY": "dummy",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
        }
        self.home.write(
            {
                ".gemini/settings.json": json.dumps(settings),
                ".gemini/trustedFolders.json": json.dumps({str(self.repo.path): "TRUST_FOLDER"}),
            }
        )

    def edit(self, name, old, new):
        file = {"file_path": self.path(name), "instruction": "Edit."}
        return [Call("replace", {**file, "old_string": old, "new_string": new})]

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def mcp(self, tool, **arguments):
        return Call(f"mcp_editgate_{tool}", arguments)


class OpenCode(Agent):
    name = "opencode"
    program = (PACKAGES / f"opencode-{PLATFORM}/bin/opencode",)
    prompt = ("run",)
    mcp_line = "opencode mcp add editgate -- editgate mcp"

    def configure(self):
        for feature in ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"):
            self.env[f"OPENCODE_DISABLE_{feature}"] = "1"
        self.env["npm_config_offline"] = "true"
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "dummy"},
            "models": {"usual": {}, "chosen": {}},
        }
        settings = {"provider": {"scripted": provider}, "model": "scripted/usual"}
        self.home.write({".config/opencode/opencode.json": json.dumps(settings)})

    def edit(self, name, old, new):
        return [Call("edit", {"filePath": self.path(name), "oldString": old, "newString": new})]

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run"})

    def mcp(self, tool, **arguments):
        return Call(f"editgate_{tool}", arguments)


AGENTS = (Claude, Codex, Gemini, OpenCode)
