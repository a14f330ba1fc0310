"""The files that GitHub's workflows and actions use and run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from editgate.languages.located import Text, from_yaml, texts
from editgate.languages.paths.dockerfile import stages_named
from editgate.languages.paths.mention import (
    Declaration,
    Item,
    Mention,
    name_in,
    named,
    place,
    places,
)
from editgate.languages.paths.scripts import Shell
from editgate.model.documents import dig, items, table
from editgate.model.source import Source
from editgate.model.tree import Tree

_ACTION = ("/action.yml", "/action.yaml", "/Dockerfile", "/dockerfile")
_INPUTS = {
    "actions/setup-node": "node-version-file",
    "actions/setup-python": "python-version-file",
    "actions/setup-go": "go-version-file",
}
_THIS_COMMIT = frozenset(
    "github.sha github.ref github.ref_name github.head_ref"
    " github.event.pull_request.head.sha github.event.pull_request.head.ref".split()
)


def read_workflow(source: Source, tree: Tree) -> Iterator[Item]:
    document = from_yaml(source.text)
    for name, job in table(document, "jobs").items():
        yield Declaration("job", source.path, name.lower())
        for mention in name_in(source, dig(job, "needs"), "`needs`", "job", [source.path]):
            yield mention._replace(name=mention.spelled.lower())
        yield from named(source, _uses(job, "./") + _uses(job, "$/"), "`uses`", folders=[""])
        defaults = {
            key: dig(job, "defaults", "run", key) or dig(document, "defaults", "run", key)
            for key in ("shell", "working-directory")
        }
        if not _may_be_spared(job):
            # Windows has no executable bit.
            has_modes = "windows" not in str(dig(job, "runs-on")).lower()
            found = _steps(source, dig(job, "steps"), defaults)
            yield from (mention for mention in found if has_modes or mention.kind != "program")


def read_action(source: Source, tree: Tree) -> Iterator[Mention]:
    runs = dig(from_yaml(source.text), "runs")
    for key in ("main", "pre", "post", "image"):
        yield from named(source, dig(runs, key), f"`runs.{key}`")
    # The steps of an action that is published run among its callers' files.
    if source.path.startswith(".github/"):
        yield from _steps(source, dig(runs, "steps"), {})


def _steps(source: Source, steps: object, defaults: dict[str, Any]) -> Iterator[Mention]:
    """Paths are followed within the job's workspace, and then from where the tree is put in it."""
    shell, root = Shell(source), ""
    for step in _in_order(steps):
        if not _may_be_spared(step):  # `$/` is this commit, whatever has been checked out.
            yield from named(source, _uses(step, "$/"), "`uses`", _ACTION, [""])
        for mention in _step(source, step, defaults, shell):
            if not _may_be_spared(step):
                yield mention._replace(
                    places=_inside(root, mention.places),
                    starts=_inside(root, mention.starts),
                    after=frozenset(_inside(root, mention.after)),
                )
        action, inputs = _action(step), dig(step, "with")
        target = str(dig(inputs, "path") or "")
        if action == "actions/checkout" and _is_this_commit(inputs):
            folder = place("", target)
            if folder is None:
                return
            root = folder and f"{folder}/"
            shell.made.discard(folder)
        elif action.endswith(("checkout", "download-artifact")) or action.startswith(
            "actions/cache"
        ):
            shell.made.update(p for line in target.split("\n") for p in _filled(line, action))


def _in_order(steps: object) -> Iterator[object]:
    for step in items(steps):
        group = dig(step, "parallel")
        yield from _in_order(group) if group and not _may_be_spared(step) else [step]


def _inside(root: str, paths: Iterable[str]) -> tuple[str, ...]:
    return tuple(path.removeprefix(root) for path in paths if path.startswith(root))


def _filled(path: str, action: str) -> tuple[str, ...]:
    """The folder that an action puts files in. A cache with no plain path fills none of ours."""
    if action.startswith("actions/cache"):
        return tuple(filter(None, places([""], path.strip())))
    return () if path.startswith(("/", "~")) else places([""], path) or ("",)


def _step(source: Source, step: object, defaults: dict[str, Any], shell: Shell) -> list[Mention]:
    directory = dig(step, "working-directory") or defaults.get("working-directory")
    scripts = texts(dig(step, "run"))
    fields = [
        *named(source, _uses(step, "./"), "`uses`", _ACTION, [""]),
        *_inputs(source, _action(step), dig(step, "with")),
        *named(source, directory if scripts else None, "`working-directory`", folders=[""]),
    ]
    found = [mention for mention in fields if not shell.may_supply(mention)]
    program = str(dig(step, "shell") or defaults.get("shell") or "bash").partition(" ")[0]
    for script in scripts:
        # A single command reads the same in PowerShell.
        if program in ("bash", "sh") or (program == "pwsh" and "\n" not in script.strip()):
            found += shell.run(script, place("", str(directory or "")), "`run`")
    return found


def _inputs(source: Source, action: str, inputs: object) -> Iterator[Mention]:
    key = _INPUTS.get(action)
    # A version that is given outright wins, and the file is not opened.
    if key and not dig(inputs, key.removesuffix("-file")):
        yield from named(source, dig(inputs, key), "`with`", folders=[""])
    elif action == "docker/build-push-action":
        context = str(dig(inputs, "context") or ".")
        repository, is_git, folder = context.partition(":")
        # A git context holds the Dockerfile too, and any but the default is another tree.
        if not is_git or repository.replace(" ", "") == "{{defaultContext}}":
            starts = places([""], folder if is_git else context)
            folders = starts if is_git else [""]
            for mention in named(source, dig(inputs, "file"), "`with`", folders=folders):
                yield mention._replace(starts=starts)
            file = str(dig(inputs, "file") or "")
            where = places(folders, file) if file else places(starts, "Dockerfile")
            yield from stages_named(source, dig(inputs, "target"), where)


def _action(step: object) -> str:
    return str(dig(step, "uses") or "").partition("@")[0].lower()


def _uses(step: object, prefix: str) -> list[Text]:
    """The path in `uses`, if it has that prefix."""
    found = (text for text in texts(dig(step, "uses")) if text.startswith(prefix))
    return [Text.of(text.removeprefix("$/"), text.at) for text in found]


def _expression(value: object) -> str:
    return str(value or "").strip().removeprefix("${{").removesuffix("}}").strip()


def _is_this_commit(inputs: object) -> bool:
    repository, ref = (_expression(dig(inputs, key)) for key in ("repository", "ref"))
    return repository in ("", "github.repository") and (not ref or ref in _THIS_COMMIT)


def _may_be_spared(step: object) -> bool:
    """It may fail, never runs, or runs only if some file is there."""
    condition = _expression(dig(step, "if"))
    may_fail = _expression(dig(step, "continue-on-error")) not in ("", "false")
    return may_fail or condition == "false" or "hashFiles" in condition
