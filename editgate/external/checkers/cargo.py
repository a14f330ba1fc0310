"""Rust: `cargo check`, which runs the project's build scripts and procedural macros."""

from __future__ import annotations

import json
import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from posixpath import dirname, join
from typing import Any

from editgate.external.checkers.spec import Checker, Project, Result, Tool, Workplace
from editgate.external.linters.spec import Diagnostic, as_help
from editgate.external.linters.trust import NEEDS_TRUST, Site
from editgate.languages.rust.imports import Package, Packages
from editgate.languages.rust.syntax import LEXICON
from editgate.model.change import Change
from editgate.model.ignored import is_ignored
from editgate.system.processes import Failure, Output

_INPUTS = (
    ".rs",
    "Cargo.toml",
    "Cargo.lock",
    "rust-toolchain",
    "rust-toolchain.toml",
    ".cargo/config.toml",
)
_SETTINGS = (
    "RUSTFLAGS",
    "CARGO_ENCODED_RUSTFLAGS",
    "RUSTUP_TOOLCHAIN",
    "RUSTC",
    "CARGO_BUILD_TARGET",
)
_OPTIONS = ("--offline", "--workspace", "--all-targets", "--keep-going", "--message-format=json")
# Syntax, macros, imports and module files: after one of these, types may not be looked at.
_EARLY = ("compile", "E0432", "E0433", "E0463", "E0583")


def _projects(change: Change, _listed: bool) -> Iterator[Project]:
    packages = Packages(change.after)
    touched = set()
    for edit in change.edits:
        # Any file that goes may have been included, and a build script may read any file.
        is_input = edit.path.endswith(_INPUTS) or edit.deleted or edit.renamed
        for package in filter(None, map(packages.package, {edit.path, edit.before.path})):
            if is_input or change.after.kind(package.build_script) == "file":
                touched.add(package.folder)
    if not touched:
        return
    every = filter(None, map(packages.package, change.after.listing(("Cargo.toml",))))
    roots = {packages.workspace(p).folder for p in every if touched & _reach(packages, p)}
    old_paths = {edit.path: edit.before.path for edit in change.edits}
    for path in sorted(join(root, "Cargo.toml") for root in roots):
        old = old_paths.get(path, path)
        yield Project(path, old if change.before.kind(old) == "file" else None)


def _reach(packages: Packages, start: Package) -> set[str]:
    """Its folder, and those of all that it depends on in the tree."""
    folders, pending = set(), [start]
    while pending:
        package = pending.pop()
        if package.folder not in folders:
            folders.add(package.folder)
            pending += filter(None, (packages.local(package, k, e) for _, k, e in package.listed()))
    return folders


def _find(site: Site, _path: str) -> Tool:
    if not site.trusted:
        raise Failure(f"runs the project's build scripts, so it runs {NEEDS_TRUST}")
    program = site.find("cargo")
    if program is None:
        raise Failure("is not installed")
    # Under rustup the program is a proxy, which stays the same when the toolchain changes.
    rustup = Path(os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup"))
    home = Path(os.environ.get("CARGO_HOME") or os.path.expanduser("~/.cargo"))
    files = [
        rustup / "settings.toml",
        home / "config.toml",
        *sorted(rustup.glob("toolchains/*/bin/rustc*")),
    ]
    words = [f"{name}={os.environ.get(name, '')}" for name in _SETTINGS]
    return Tool(program, [*map(str, files), shutil.which("rustc") or "", *words])


def _check(place: Workplace, tool: Tool, path: str) -> Result:
    root, target = dirname(path), os.path.join(place.scratch, "target")
    env = {
        "RUSTUP_AUTO_INSTALL": "0",
        # Releases of rustup that ignore the above have nowhere to download from.
        "RUSTUP_DIST_SERVER": Path(place.scratch).as_uri(),
        "CARGO_TARGET_DIR": target,
        "CARGO_BUILD_BUILD_DIR": target,
        "CARGO_TERM_COLOR": "never",
        "PYTHONSAFEPATH": "",  # A build script may run a Python script that imports its neighbours.
    }
    _borrow_lock(place, join(root, "Cargo.lock"))
    _forget_if_links_changed(place, target)
    output, events = _build(place, tool, root, env)
    if any(_code(e["message"]) == "E0786" for e in events if e["reason"] == "compiler-message"):
        shutil.rmtree(target, ignore_errors=True)  # A crate that was built earlier is damaged.
        output, events = _build(place, tool, root, env)
    if not events or events[-1]["reason"] != "build-finished":
        raise _failure(output)
    artifacts = [e for e in events if e["reason"] == "compiler-artifact"]
    if not output.status:
        return _sound(place, root, artifacts)
    errors = [
        e for e in events if e["reason"] == "compiler-message" and e["message"]["level"] == "error"
    ]
    if not errors or "error: failed to run custom build command" in output.err:
        raise _failure(output)
    sound = [e["target"] for e in artifacts if not e["profile"]["test"]]
    left_out = [error["target"] for error in errors if _has_no_harness(error, sound)]
    errors = [error for error in errors if error["target"] not in left_out]
    if not errors:
        return _sound(place, root, artifacts)
    diagnostics = [_remark(place, root, error) for error in errors]
    listing = place.run(
        [tool.program, "metadata", "--offline", "--no-deps", "--format-version=1"], root, env
    )
    built = [artifact["target"] for artifact in artifacts]
    tried = {t["src_path"] for t in (*built, *left_out, *(error["target"] for error in errors))}
    hidden = [
        each["src_path"]
        for package in json.loads(listing.out)["packages"]
        for each in package["targets"]
        if each["src_path"] not in tried and not each.get("required-features")
    ]
    hidden += (e["target"]["src_path"] for e in errors if _code(e["message"]) in _EARLY)
    unchecked = sorted({dirname(file) for file in map(place.relative, hidden) if file})
    # A type error in a function keeps its borrows from being checked, and any error stops lints.
    stopped = sorted({diagnostic.path for diagnostic in diagnostics if diagnostic.fatal})
    return Result(list(dict.fromkeys(diagnostics)), [*unchecked, *stopped])


def _sound(place: Workplace, root: str, artifacts: list[dict[str, Any]]) -> Result:
    """With the files that were not compiled, such as a module under a feature that is off."""
    checked: set[str] = set()
    for artifact in artifacts:
        if place.relative(artifact["target"]["src_path"]):
            names = _files_read(artifact)
            if not names:
                return Result([])
            paths = set(filter(None, (place.relative(name, root) for name in names))) - checked
            checked.update(p for p in paths if _features(place, p) <= set(artifact["features"]))
    packages = Packages(place.tree)
    skipped = [
        path
        for path in place.tree.listing((".rs",))
        if path not in checked and place.tree.kind(path) == "file"
        if (package := packages.package(path)) and packages.workspace(package).folder == root
    ]
    return Result([], checked=sorted(checked), skipped=skipped)


def _features(place: Workplace, path: str) -> set[str]:
    """Those that a file asks for in its own heading. Without them rustc reads it and drops it."""
    text = (place.tree.text(path) or "") if path.endswith(".rs") else ""
    gates = list(re.finditer(r'#!\[cfg\(\s*feature\s*=\s*"([^"]*)"\s*\)\]', text))
    code = LEXICON.mask(text).code if gates else ""
    return {
        gate[1] for gate in gates if code[gate.start()] == "#" and "{" not in code[: gate.start()]
    }


def _files_read(artifact: dict[str, Any]) -> list[str]:
    """Beside each output, rustc writes a makefile that has an empty rule for each source."""
    output = Path(artifact["filenames"][0])
    is_script = artifact["target"]["kind"] == ["custom-build"]
    records = output.parent.glob("*.d" if is_script else f"*{output.stem.removeprefix('lib')}.d")
    lines = (line for record in records for line in record.read_text("utf-8").splitlines())
    return [line[:-1].replace("\\ ", " ") for line in lines if line.endswith(":")]


def _build(
    place: Workplace, tool: Tool, root: str, env: dict[str, str]
) -> tuple[Output, list[dict[str, Any]]]:
    try:
        output = place.run([tool.program, "check", *_OPTIONS], root, env)
    finally:
        _let_the_clock_tick(place.scratch)
    lines = output.out.split("\n")
    return output, [json.loads(line) for line in lines if line.startswith('{"reason"')]


def _has_no_harness(error: dict[str, Any], sound: list[dict[str, Any]]) -> bool:
    """Whether the error shows that its target cannot be built as a test or a benchmark here."""
    match _code(error["message"]):
        case "E0554":  # It is written for a nightly compiler.
            return bool(error["target"]["kind"] == ["bench"])
        case "E0152":  # A `no_std` program has a panic handler, and the harness brings another.
            return error["target"] in sound
        case "E0463":  # The platform has no standard library.
            return bool(error["message"]["message"].endswith("`test`"))
    return False


def _failure(output: Output) -> Failure:
    reasons = (line for line in output.err.split("\n") if line.startswith("error"))
    reason = next(reasons, None)
    return Failure(f"failed offline ({reason})") if reason else output.failure()


def _code(message: dict[str, Any]) -> str:
    return str(message["code"]["code"]) if message["code"] else "compile"


def _remark(place: Workplace, root: str, error: dict[str, Any]) -> Diagnostic:
    message = error["message"]
    code, text = _code(message), message["message"]
    spans = [span for span in message["spans"] if span["is_primary"]]
    if spans and spans[0]["label"]:
        text = f"{text}: {spans[0]['label']}"
    for span in reversed(list(_expansions(spans[0])) if spans else []):
        path = place.relative(span["file_name"], root)
        if path and place.tree.kind(path) == "file":
            if _lacks_ignored_file(place, root, message):
                break
            is_lint = code != "compile" and not code[1:].isdigit()
            at = span["line_start"], span["column_start"]
            return Diagnostic(path, *at, code, text, not is_lint, _help(place, root, message))
    raise Failure(f"could not build {error['target']['name']} ({text})")


def _help(place: Workplace, root: str, message: dict[str, Any]) -> str:
    def located(text: str, spans: list[dict[str, Any]]) -> str:
        for span in spans:
            if span["suggested_replacement"]:
                return f"{text}: `{span['suggested_replacement'].strip()}`"
            if path := place.relative(span["file_name"], root):
                return f"{text} ({path}:{span['line_start']})"
        return text

    notes = [
        located(s["label"], [s]) for s in message["spans"] if s["label"] and not s["is_primary"]
    ]
    notes += (located(child["message"], child["spans"]) for child in message["children"])
    if message["code"] and message["code"]["explanation"]:
        notes.append(f"`rustc --explain {_code(message)}` says more")
    return as_help(*notes) or "`cargo check --all-targets` shows the error in full"


def _expansions(span: dict[str, Any] | None) -> Iterator[dict[str, Any]]:
    """The span, and then each call of a macro that led to it."""
    while span:
        yield span
        span = span["expansion"] and span["expansion"]["span"]


def _lacks_ignored_file(place: Workplace, root: str, message: dict[str, Any]) -> bool:
    """An included file or a module that is generated. The compiler names it only in prose."""
    if _code(message) == "E0583":
        names = [
            name for child in message["children"] for name in child["message"].split('"')[1::2]
        ]
    elif message["message"].startswith("couldn't read "):
        names = [message["message"].removeprefix("couldn't read ").partition(": ")[0].strip("`")]
    else:
        return False
    paths = (place.relative(name, root) for name in names)
    return any(path is None or is_ignored(place.tree, path) for path in paths)


def _borrow_lock(place: Workplace, path: str) -> None:
    """An ignored lock file names the versions that have been downloaded."""
    if place.tree.kind(path) is None and is_ignored(place.tree, path):
        with suppress(OSError):
            shutil.copy2(os.path.join(place.site.root, path), os.path.join(place.folder, path))


def _forget_if_links_changed(place: Workplace, target: str) -> None:
    """Cargo goes by times, and a link that was pointed at an older file looks unchanged."""
    paths = (
        os.path.join(top, n)
        for top, folders, files in os.walk(place.folder)
        for n in folders + files
    )
    links = json.dumps(sorted((path, os.readlink(path)) for path in paths if os.path.islink(path)))
    record = Path(place.scratch, "links.json")
    if not record.exists() or record.read_bytes() != links.encode():
        shutil.rmtree(target, ignore_errors=True)
        record.write_text(links, "ascii")


def _let_the_clock_tick(folder: str) -> None:
    """So that a file written next is newer than this build, however coarse the disk's times."""
    mark = Path(folder, "clock")
    mark.touch()
    ended = mark.stat().st_mtime_ns
    for _ in range(1000):
        mark.touch()
        if mark.stat().st_mtime_ns > ended:
            return
        time.sleep(0.003)


CHECKER = Checker("cargo", _projects, _find, _check)
