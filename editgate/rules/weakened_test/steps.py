"""The commands that run tests in CI, and whether their failure still fails the run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from posixpath import basename

from editgate.languages.located import Text, from_yaml, leaves, texts
from editgate.languages.paths.commands import Word, commands
from editgate.languages.paths.programs import name_of, unwrapped
from editgate.model.change import FileEdit
from editgate.model.documents import dig, items, table
from editgate.model.source import Source
from editgate.records import NamedTuple

_RUNNERS = frozenset(
    "pytest py.test unittest tox nox jest vitest mocha ava karma cypress rspec phpunit pest ctest"
    " gotestsum bats".split()
)
_TOOLS = frozenset(
    "npm pnpm yarn bun deno node npx turbo nx ng playwright make just task go cargo mvn mvnw gradle"
    " gradlew sbt dotnet swift mix rake rails composer php python manage.py hatch bazel flutter"
    " dart zig bash sh docker".split()
)
_TEST_WORD = (
    r"(?:run[-_]?|--)?(?:\w+[:_-])?(?:tests?|nextest|pytest|e2e)(?:[:_-][\w:-]+|\.sh|\.py)?"
)


class Run(NamedTuple):
    job: str
    runner: str
    """The program, with the word that makes it run tests."""
    excuse: str
    """What keeps it from failing the run, if anything does."""
    at: int


def newly_excused(edit: FileEdit) -> list[Run]:
    """A run that is new, and was never able to fail, has weakened nothing."""
    after = list(runs(edit.after))
    if not any(run.excuse for run in after):
        return []
    before = list(runs(edit.before))
    was, now = (Counter(r.runner for r in side if not r.excuse) for side in (before, after))
    old, new = (Counter((r.job, r.runner) for r in side if r.excuse) for side in (before, after))
    lost, gained = was - now, new - old
    found = (r for r in after if r.excuse and r.runner in lost and (r.job, r.runner) in gained)
    return list({run.at: run for run in found}.values())


def runs(source: Source) -> Iterator[Run]:
    document = from_yaml(source.text)
    read = _github if source.path.startswith(".github/") else _gitlab
    for job, script, key, flag in read(document):
        for command in commands(script) or ():
            if command.kind != "run" or not (runner := _runner(command.words)):
                continue
            if command.is_ignored:
                first = command.words[0]
                yield Run(job, runner, "||", script.offset(source.text, first.text, first.at))
            else:
                yield Run(job, runner, key if flag else "", flag.at if flag else script.at)


_Script = tuple[str, Text, str, Text | None]
"""A job's name, a script, and the key and value of the setting that lets it fail."""


def _github(document: object) -> Iterator[_Script]:
    key = "continue-on-error"
    for name, job in (table(document, "jobs") or {"": dig(document, "runs")}).items():
        for step in items(dig(job, "steps")):
            # A later step may look at the outcome, and fail in its place.
            outcome = f"steps.{dig(step, 'id')}.outcome"
            is_heeded = any(outcome in text for text in leaves(job))
            flag = _if_true(dig(job, key)) or (None if is_heeded else _if_true(dig(step, key)))
            yield from ((name, script, key, flag) for script in texts(dig(step, "run")))


def _gitlab(document: object) -> Iterator[_Script]:
    key = "allow_failure"
    for name, own in table(document).items():
        if not name.startswith("."):  # Such a job is only a template.
            job = table(own)
            for parent in reversed(texts(job.get("extends"))):
                job = table(document, parent) | job
            flag = _if_true(job.get(key))
            yield from ((name, script, key, flag) for script in leaves(job.get("script")))


def _if_true(value: object) -> Text | None:
    """An expression may well be false, as for all but the experimental part of a matrix."""
    return value if isinstance(value, Text) and value.strip("${} ").lower() == "true" else None


def _runner(words: Sequence[Word]) -> str:
    inner = unwrapped(words)
    program = basename(name_of(inner))
    if program in _RUNNERS or (program != "test" and re.fullmatch(_TEST_WORD, program)):
        return program
    for command in (inner, words):
        tool, arguments = basename(name_of(command)), [basename(w.text) for w in command[1:]]
        is_upkeep = arguments[:1] and arguments[0] in "install add i rm stop logs cp pull".split()
        if tool in _TOOLS and not is_upkeep:
            for argument in arguments:
                if re.fullmatch(_TEST_WORD, argument):
                    return f"{tool} {argument}"
    return ""
