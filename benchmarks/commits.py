"""How long real commits take, beside pre-commit and beside a type checker."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from statistics import median

from benchmarks.fixtures import Fixtures, git
from benchmarks.measure import BIN, Command, editgate, pre_commit, seconds
from benchmarks.rows import CHECK_AST, Row, memory, milliseconds, spread

# Applications that coding agents wrote, each with the newest commit that is measured.
TIPS = {
    "0odonkihooto0/Komplid2": "41571bcc993151526abd8a506a7548ef0ad488d0",
    "Extra-Chill/homeboy": "588fed7878700fc61ff327fea5ba484f96c97d5a",
    "KR8MER/eas-station": "d2ccdca35a66e19958ff215e3f90fcf965699cef",
    "krelltunez/dayGLANCE": "47b92a7bac316c1fa9773c50a973c5494ec40365",
    "liberu-genealogy/genealogy-laravel": "d119153f37ebf94b9da1d89d4692546382fcb664",
    "PureWeen/PolyPilot": "4842cdd49871565437ccd8fefe5bcf3581970a1e",
    "Shangjin-Xiao/ThoughtEcho": "7438fffc913056fcbfa63ec368ce91d80b42f882",
    "vavallee/bindery": "300e38a610f5254dbb5e2e635616d54b6eb26a9a",
    "WilliamR077/gastinho-simples": "697f83e7dd1bc8e693d086467b032e13935e0c89",
}
_APPLICATIONS = ("KR8MER/eas-station", "0odonkihooto0/Komplid2", "WilliamR077/gastinho-simples")
_HEAVY = ("f0797c82", "3264cf90", "dedbf1b4e")  # The oldest first, so that none is cached early.
_CODE = [f"*.{end}" for end in "py js jsx ts tsx vue svelte go rs java kt cs php dart".split()]
# tsc would stop at `baseUrl`, which version 7 refuses, and at `types` that are not installed.
_TSC_OPTIONS: dict[str, object] = {
    "baseUrl": None,
    "types": [],
    "noEmit": True,
    "incremental": False,
}


def newest(made: Fixtures, repository: str, folder: Path, code: list[str]) -> list[str]:
    """Returns the last first-parent commits that touch such code, the oldest first."""
    options = ("--first-parent", "--min-parents=1", "--reverse", f"-{made.at_most(30)}")
    return git(folder, "rev-list", *options, TIPS.get(repository, "HEAD"), "--", *code).split()


def fill(folder: Path, commit: str) -> None:
    """Indexes the side before a commit, as `install` or an earlier check would have."""
    editgate(folder, "cache", "fill", f"{commit}^")()


def _check(folder: Path, commit: str) -> Command:
    return editgate(folder, "check", "--range", f"{commit}^..{commit}", status=None)


def warm(made: Fixtures) -> Iterator[Row]:
    return _beside_pre_commit(made, (0.7, 2.5, 12), is_cold=False)


def cold(made: Fixtures) -> Iterator[Row]:
    return _beside_pre_commit(made, (1.1, 10, 80), is_cold=True)


def _beside_pre_commit(
    made: Fixtures, limits: tuple[float, ...], *, is_cold: bool
) -> Iterator[Row]:
    peer = pre_commit(made.python_change(3))
    peer()
    pairs: list[tuple[float, float]] = []
    for repository in made.repositories or TIPS:
        folder = made.clone(repository)
        commits = newest(made, repository, folder, _CODE)
        if commits and not is_cold:
            fill(folder, commits[0])
        times = [
            (seconds(replace(_check(folder, commit), is_cold=is_cold)), seconds(peer))
            for commit in commits
        ]
        if times:
            unit = median(theirs for _, theirs in times)
            pairs += [(ours, unit) for ours, _ in times]
            _name_slowest(repository, commits, times)
    work = f"{len(pairs)} real commits, {'cold' if is_cold else 'warm'}"
    return spread(work, pairs, f"{CHECK_AST} on 3 files", limits)


def applications(made: Fixtures) -> Iterator[Row]:
    """The checker runs on a checkout of each commit."""
    for repository in made.repositories or _APPLICATIONS:
        folder, checkout = made.clone(repository), made.clone(repository, bare=False)
        paths = git(folder, "ls-tree", "-rz", "--name-only", TIPS.get(repository, "HEAD"))
        name, code, checker = _checker(made, checkout, paths.split("\0"))
        commits = newest(made, repository, folder, code)
        if not commits:
            yield Row(repository, "not run: no Python or TypeScript project")
            continue
        git(checkout, "sparse-checkout", "set", "--no-cone", *_CODE, "*.pyi", "*.json", "*.toml")
        fill(folder, commits[0])
        pairs: list[tuple[float, float]] = []
        for commit in commits:
            git(checkout, "checkout", "-qf", commit)
            if not pairs:
                checker()
            pairs.append((seconds(_check(folder, commit)), seconds(checker)))
        _name_slowest(repository, commits, pairs)
        yield from spread(f"{len(pairs)} commits of {Path(repository).name}", pairs, name, (0.5, 2))


def _checker(made: Fixtures, checkout: Path, paths: list[str]) -> tuple[str, list[str], Command]:
    """Returns the name, the files and the command of the checker for the commoner language."""
    configs = [p for p in paths if PurePosixPath(p).name in ("tsconfig.app.json", "tsconfig.json")]
    python, scripts = (sum(p.endswith(end) for p in paths) for end in (".py", (".ts", ".tsx")))
    if python > scripts or not configs:
        return "`ty check`", ["*.py"], Command([str(BIN / "ty"), "check"], checkout, None)
    topmost = checkout / min(configs, key=lambda path: (path.count("/"), path))
    config = topmost.with_name("tsconfig.bench.json")
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(json.dumps({"extends": f"./{topmost.name}", "compilerOptions": _TSC_OPTIONS}))
    # An error with no place in the code means that tsc stopped before it checked any.
    stopped = r"(?m)^(?:error TS|\S+\.json\(\d+,\d+\): error)"
    tsc = Command([made.tsc, "-p", str(config)], checkout, None, failure=stopped)
    return "tsc 7", ["*.ts", "*.tsx"], tsc


def _name_slowest(repository: str, commits: list[str], pairs: list[tuple[float, float]]) -> None:
    times = [ours for ours, _ in pairs]
    slowest = f"{milliseconds(max(times))} ({commits[times.index(max(times))][:8]})"
    print(f"{repository}: median {milliseconds(median(times))}, slowest {slowest}", file=sys.stderr)


def heavy(made: Fixtures) -> Iterator[Row]:
    """Commits that change what much of a large Rust workspace depends on."""
    folder = made.clone("Extra-Chill/homeboy")
    for commit in _HEAVY[: made.at_most(3)]:
        check = _check(folder, commit)
        cold_cpu, cold_peak = replace(check, is_cold=True).usage()
        fill(folder, commit)
        warm_cpu, warm_peak = check.usage()
        yield Row(
            f"homeboy's `{commit}`, CPU time cold and warm",
            f"{cold_cpu:.1f} s, {warm_cpu:.1f} s",
            target="at most 20 s, 5 s",
            met=cold_cpu <= 20 and warm_cpu <= 5,
        )
        yield memory("The same", max(cold_peak, warm_peak), 500)
