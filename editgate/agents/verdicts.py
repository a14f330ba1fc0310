"""What a hook has to say about a change."""

from __future__ import annotations

from editgate import gate, journal
from editgate.agents.dialects import Phase
from editgate.agents.message import for_agent
from editgate.model.change import Change
from editgate.model.report import NO_TYPES, Finding
from editgate.model.traits import NONE
from editgate.policy import settings
from editgate.policy.fixtures import is_fixture
from editgate.policy.silencing import Policy
from editgate.records import NamedTuple
from editgate.reports.messages import printable
from editgate.rules import DAMAGE, TRAITS
from editgate.sources.origin import Origin
from editgate.system.git import Git
from editgate.system.pace import Pace

_LEADS = {
    "before": "editgate refused this edit, and nothing was written. Line numbers are those after the edit.",
    "after": "The edit was applied. editgate found that it leaves this to mend:",
    "stop": "editgate found code that this turn broke. Mend it before you finish:",
}
_COMMIT_LEAD = "editgate found code that this turn broke in commit {}. Mending the files is not enough; commit the repair:"
_UNMENDED = "editgate sent the agent back once, and this is still broken{}:"
_WARNING_LEAD = (
    "editgate has a warning about this turn. Undo what it names, or tell the user why it must stay:"
)
_WARNING_FOR_USER = "editgate warns that this turn did the following:"


class Verdict(NamedTuple):
    mend: str = ""
    """What the agent is to act on."""
    notice: str = ""
    """What does not send the agent back, and yet must not look like a pass."""
    broken: bool = False
    for_user: str = ""
    """What the user is shown even while the agent is sent back."""


def is_send_back(prompt: str) -> bool:
    return any(lead.partition(".")[0] in prompt for lead in (_LEADS["stop"], _WARNING_LEAD))


def is_damaged(change: Change) -> bool:
    return bool(gate.judge(change, _options("before", None)).errors)


def verdict_on_commit(
    change: Change, commit: str, git: Git, *, sent_back: bool, deadline: float
) -> Verdict:
    options = _options("stop", git)._replace(linting=None, pace=Pace(deadline=deadline))
    policy = gate.policy_for(change, options)
    report = gate.judge(change, options, policy)
    report = report._replace(findings=tuple(map(_sparing_fixtures, report.findings)))
    if not report.errors:
        late = report.unchecked(())
        lead = f"editgate could not check all of commit {commit[:7]}."
        return Verdict(notice=for_agent(lead, (), late) if late else "")
    journal.record(report, policy, git, "hook", b"")
    lead = (
        _UNMENDED.format(f" in commit {commit[:7]}")
        if sent_back
        else _COMMIT_LEAD.format(commit[:7])
    )
    text = for_agent(lead, report.errors, report.unverified)
    return Verdict(notice=text, broken=True) if sent_back else Verdict(mend=text, broken=True)


def verdict_on(
    change: Change,
    phase: Phase,
    git: Git | None,
    input: bytes,
    *,
    sent_back: bool,
    deadline: float,
) -> Verdict:
    """At the deadline it answers with what it has, and names the rest."""
    edits_settings = any(e.path in settings.FILES for e in change.edits)
    options = _options(phase, git)._replace(pace=Pace(deadline=deadline))
    policy = gate.policy_for(change, options)
    if phase == "stop" and git:
        options = options._replace(typing=gate.Typing(_turn_in(git), by_default=True))
    report = gate.judge(change, options, policy)
    report = report._replace(findings=tuple(map(_sparing_fixtures, report.findings)))
    journal.record(report, policy, git, "hook", input if report.blocked else b"")
    notices = [_settings_notice(policy)] if phase == "stop" and edits_settings else []
    told = [f for f in report.warnings if phase == "stop" and TRAITS.get(f.rule, NONE).ends_turn]
    warning = for_agent(_WARNING_LEAD, told) if told and not sent_back else ""
    for_user = for_agent(_WARNING_FOR_USER, told) if told else ""
    if report.errors and not sent_back:
        mend = for_agent(_LEADS[phase], report.errors, report.unverified)
        mend = "\n".join(filter(None, (mend, warning, *notices)))
        return Verdict(mend, broken=True, for_user=for_user)
    if unmended := [finding for finding in report.errors if not finding.silenced_by]:
        notices.append(for_agent(_UNMENDED.format(""), unmended))
    if silenced := [finding for finding in report.errors if finding.silenced_by]:
        notices.append(for_agent("This turn silenced errors, and did not mend them:", silenced))
    unchecked = report.unchecked({edit.path for edit in change.edits if not edit.deleted})
    unchecked = list(dict.fromkeys([*report.untyped, *unchecked]))
    if unchecked and phase != "before":
        notices.append(for_agent("editgate could not check everything.", (), unchecked))
    notices += [printable(f"editgate: {n}") for n in report.notes if n.startswith(NO_TYPES)]
    notice = "\n".join(filter(None, notices))
    if warning:
        return Verdict(warning, notice, for_user=for_user)
    return Verdict(notice="\n".join(filter(None, (notice, for_user))), broken=bool(report.errors))


def _options(phase: Phase, git: Git | None) -> gate.Options:
    if phase == "stop" and git:
        return gate.Options(forbid_new_ignores=True, linting=gate.Linting(_turn_in(git)))
    return gate.Options(rules=DAMAGE) if phase == "before" else gate.Options()


def _turn_in(git: Git) -> Origin:
    return Origin(git.root, git, "turn")


def _sparing_fixtures(finding: Finding) -> Finding:
    """A new fixture may be broken on purpose."""
    spared = finding.silenced_by and is_fixture(finding.path)
    return finding._replace(severity="warning") if spared else finding


def _settings_notice(policy: Policy) -> str:
    """Later turns start from the new settings, so this is the one chance to say so."""
    old, new = policy.before.settings, policy.after.settings
    keys = ("exclude", "globals", "severity", "types", "journal")
    changed = ", ".join(f"`{key}`" for key in keys if getattr(old, key) != getattr(new, key))
    return changed and f"This turn changed editgate's own settings: {changed}."
