"""How each agent describes an event, and how it wants to be answered."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal

from editgate.records import NamedTuple

Phase = Literal["start", "before", "after", "stop"]
Reply = Callable[[str], dict[str, Any]]

_PHASES: dict[str, Phase] = {
    "userpromptsubmit": "start",
    "beforeagent": "start",
    "beforesubmitprompt": "start",
    "pretooluse": "before",
    "beforetool": "before",
    "posttooluse": "after",
    "aftertool": "after",
    "stop": "stop",
    "afteragent": "stop",
}


class Dialect(NamedTuple):
    name: str
    speaks: Callable[[Mapping[str, Any]], bool]
    before: Reply
    after: Reply
    stop: Reply
    tell_user: Reply | None = None
    """Shows a message at the end of a turn, without sending the agent back."""
    prompts_mid_turn: bool = True
    notices_go_to_agent: bool = False
    """Until the agent has been sent back, since `tell_user` may go unread."""
    subagents_share_id: bool = False
    """Elsewhere, a session that had no prompt may be a subagent, whose turn's end no hook sees."""


def _block(reason: str) -> dict[str, Any]:
    return {"decision": "block", "reason": reason}


def _deny(reason: str) -> dict[str, Any]:
    return {"decision": "deny", "reason": reason}


def _system_message(text: str) -> dict[str, Any]:
    return {"systemMessage": text}


def _no_permission(reason: str) -> dict[str, Any]:
    return {"permissionDecision": "deny", "permissionDecisionReason": reason}


def _specific(event: str, **fields: Any) -> dict[str, Any]:
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def _claude_deny(reason: str) -> dict[str, Any]:
    return _specific("PreToolUse", **_no_permission(reason))


def _claude_context(text: str) -> dict[str, Any]:
    return _specific("PostToolUse", additionalContext=text)


def _event(payload: Mapping[str, Any]) -> object:
    return payload.get("hook_event_name") or payload.get("hookEventName")


# The first that fits wins. Cursor and Copilot also run Claude's hooks, with their own payloads.
DIALECTS = (
    # An installed plugin may be an old one, which reads only `reason`.
    Dialect(
        "opencode",
        lambda p: p.get("agent") == "opencode",
        _deny,
        _block,
        _block,
        _system_message,
        notices_go_to_agent=True,
    ),
    Dialect(
        "cursor",
        lambda p: "cursor_version" in p or "workspace_roots" in p,
        lambda text: {"permission": "deny", "user_message": text, "agent_message": text},
        lambda text: {"additional_context": text},
        lambda text: {"followup_message": text},
    ),
    Dialect(
        "gemini",
        lambda p: (
            p.get("hook_event_name") in ("BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent")
        ),
        _deny,
        lambda text: _specific("AfterTool", additionalContext=text),
        _deny,
        _system_message,
        prompts_mid_turn=False,
    ),
    # A block after an edit would throw in the model's script, and lose the steps that follow.
    Dialect(
        "codex", lambda p: "turn_id" in p, _claude_deny, _claude_context, _block, _system_message
    ),
    # Copilot's CLI sends the same named events as VS Code. Each reads its own half of the reply.
    Dialect(
        "vscode",
        lambda p: bool(_event(p)) and "timestamp" in p and "permission_mode" not in p,
        lambda text: _no_permission(text) | _claude_deny(text),
        lambda text: {"additionalContext": text} | _claude_context(text),
        lambda text: _block(text) | _specific("Stop", **_block(text)),
        _system_message,
    ),
    Dialect(
        "copilot",
        lambda p: (
            "sessionId" in p or "toolName" in p or ("timestamp" in p and "permission_mode" not in p)
        ),
        _no_permission,
        lambda text: {"additionalContext": text},
        _block,
    ),
    Dialect(
        "claude",
        lambda p: "hook_event_name" in p,
        _claude_deny,
        _claude_context,
        _block,
        _system_message,
        subagents_share_id=True,
    ),
)


def phase_of(payload: Mapping[str, Any]) -> Phase | None:
    if event := _event(payload):
        return _PHASES.get(str(event).lower())
    # Copilot's own events carry no name.
    if "toolName" in payload:
        return "after" if "toolResult" in payload else "before"
    if "prompt" in payload:
        return "start"
    return "stop" if payload.keys() & {"stopReason", "stop_hook_active", "transcriptPath"} else None
