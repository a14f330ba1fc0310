"""A change is blocked exactly when the package manager refuses to install it."""

import hashlib
import io
import json
import os
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editgate.languages.javascript.packages import Packages
from editgate.model.tree import Entry, Overlay, Tree
from tests.support import need, need_file

PUBLISHED = {
    "left": {"1.0.0": {"inner": "^1.0.0"}, "2.0.0": {}},
    "inner": {"1.0.0": {}},
    "right": {"1.0.0": {}},
}
LEFT = {"left": "^1.0.0"}
# The manifest, and what its sections become.
EDITS = {
    "only a script": ("package.json", {"dependencies": LEFT, "scripts": {"a": "b"}}),
    "a new package": ("package.json", {"dependencies": LEFT | {"right": "^1.0.0"}}),
    "a new folder": ("package.json", {"dependencies": LEFT | {"own": "file:./own"}}),
    "one that was there for another": ("package.json", {"dependencies": LEFT | {"inner": "1.x"}}),
    "a range that still fits": ("package.json", {"dependencies": {"left": "~1.0.0"}}),
    "a range that does not": ("package.json", {"dependencies": {"left": "^2.0.0"}}),
    "another section": ("package.json", {"devDependencies": LEFT}),
    "a new package in a member": ("packages/a/package.json", {"dependencies": {"right": "1"}}),
    "the root's package in a member": ("packages/a/package.json", {"dependencies": LEFT}),
    "a new member": ("packages/b/package.json", {"dependencies": {"right": "1"}}),
    "a new member that needs nothing": ("packages/b/package.json", {}),
    "a new member that needs what is locked": ("packages/b/package.json", {"dependencies": LEFT}),
    "a hidden folder": ("packages/.b/package.json", {"name": "b", "dependencies": {"right": "1"}}),
    "a package outside the workspace": ("own/package.json", {"dependencies": LEFT}),
}


def tarball(manifest):
    data, packed = json.dumps(manifest).encode(), io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        entry = tarfile.TarInfo("package/package.json")
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()


@pytest.fixture
def registry():
    """On this machine, since a range means nothing without one."""
    served = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = served.get(self.path, b"{}")
            self.send_response(200 if self.path in served else 404)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        for name, releases in PUBLISHED.items():
            versions = {}
            for version, dependencies in releases.items():
                manifest = {"name": name, "version": version, "dependencies": dependencies}
                path = f"/{name}/-/{name}-{version}.tgz"
                served[path] = tarball(manifest)
                dist = {"tarball": url + path, "shasum": hashlib.sha1(served[path]).hexdigest()}
                versions[version] = manifest | {"dist": dist}
            document = {"name": name, "versions": versions, "dist-tags": {"latest": "1.0.0"}}
            served[f"/{name}"] = json.dumps(document).encode()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield url
        server.shutdown()


def commands(tool, url):
    """One that writes the lock file, and one that must not."""
    if tool == "npm":
        options = ["--registry", url, "--no-audit", "--no-fund", "--no-update-notifier"]
        return [need("npm"), "install", *options], [need("npm"), "ci", *options]
    if tool == "berry":
        install = [need_file("berry/node_modules/.bin/yarn"), "install"]
        return [*install, "--no-immutable"], [*install, "--immutable"]
    install = [need_file(f"npm/node_modules/.bin/{tool}"), "install", "--registry", url]
    return install, [*install, "--frozen-lockfile"]


def manifest(path, sections):
    name = os.path.basename(os.path.dirname(path)) or "shelf"
    root = {"private": True, "workspaces": ["packages/*"]} if name == "shelf" else {}
    return {path: json.dumps({"name": name, "version": "1.0.0"} | root | sections, indent=2) + "\n"}


@pytest.fixture
def shelf(empty, registry, monkeypatch):
    """A repository in which every tool asks only the test's own registry."""
    for name in list(os.environ):
        if name.lower().startswith(("npm_config", "yarn_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(empty.path.parent))
    empty.write(
        {
            ".gitignore": "node_modules\n.yarn\n.pnp.*\n",
            ".yarnrc": f'registry "{registry}"\ndisable-self-update-check true\n',
            ".yarnrc.yml": f"npmRegistryServer: {registry}\nenableTelemetry: false\n"
            "unsafeHttpWhitelist: [127.0.0.1]\nnpmMinimalAgeGate: 0\n",
        }
    )
    return empty


@pytest.mark.parametrize("tool", ["npm", "pnpm", "yarn", "berry"])
def test_the_verdict_is_the_package_managers(shelf, registry, tool):
    install, frozen = commands(tool, registry)
    shelf.write(
        manifest("package.json", {"dependencies": LEFT})
        | manifest("packages/a/package.json", {})
        | manifest("own/package.json", {})
        | {
            "pnpm-workspace.yaml": "packages: [packages/*]\nupdateNotifier: false\n",
        }
    )
    done = shelf.run(*install)
    assert done.returncode == 0, done.out + done.err
    shelf.commit({})

    shelf.stage({"a.mjs": 'import "left";\nimport "inner";\nimport "right";\n'})
    assert shelf.findings() == ["missing-dependency? a.mjs:2", "missing-dependency a.mjs:3"]

    blocked, refused = [], []
    for name, edit in EDITS.items():
        shelf.git("reset", "-q", "--hard")
        shelf.git("clean", "-qfdx")
        shelf.stage(manifest(*edit))
        report = shelf.report()
        assert not report["notes"]
        blocked += [name] * (report["verdict"] == "blocked")
        refused += [name] * (shelf.run(*frozen).returncode != 0)
    assert blocked == refused
    assert "a new package" in blocked


@pytest.mark.parametrize(
    ("tool", "settings", "linked"),
    [
        ("npm", {}, ["^1.0.0", "*", "1.x || 3"]),
        ("pnpm", {}, ["workspace:^"]),
        ("pnpm", {"linkWorkspacePackages": True}, ["^1.0.0", "*", "1.x || 3", "workspace:^"]),
    ],
)
def test_a_member_is_the_one_that_gets_linked(shelf, registry, tool, settings, linked):
    ranges = ["^1.0.0", "*", "1.x || 3", "~1.0.0", "^2.0.0", *["workspace:^"] * (tool == "pnpm")]
    files = manifest("package.json", {})
    files |= manifest("packages/left/package.json", {"version": "1.2.0"})
    for number, wanted in enumerate(ranges):
        files |= manifest(f"packages/u{number}/package.json", {"dependencies": {"left": wanted}})
        files[f"packages/u{number}/a.mjs"] = 'import { a } from "left";\n'
    if tool == "pnpm":
        settings = settings | {"packages": ["packages/*"], "updateNotifier": False}
        files["pnpm-workspace.yaml"] = json.dumps(settings)
    shelf.write(files | {"packages/left/index.js": "export const a = 1;\n"})
    done = shelf.run(*commands(tool, registry)[0])
    assert done.returncode == 0, done.out + done.err
    shelf.commit({})
    shelf.stage({"packages/left/index.js": "export const b = 1;\n"})
    found = shelf.findings()
    script = 'require("left/package.json").version'
    for number, wanted in enumerate(ranges):
        folder = f"packages/u{number}"
        is_linked = shelf.run(need("node"), "-p", script, cwd=folder).out.strip() == "1.2.0"
        assert is_linked == (f"broken-import {folder}/a.mjs:1" in found) == (wanted in linked)


@pytest.mark.parametrize("tool", ["npm", "pnpm"])
@pytest.mark.parametrize(
    "patterns",
    ["p/**", "p/.*", "{p,q}/{a,{b,x}}", "p/** !p/b", "p/** !./p/b/**", "./p/*/ !**/{b,x}/** !a"],
)
def test_the_members_are_the_package_managers(shelf, tool, patterns):
    folders, patterns = ["p/a", "p/b", "p/b/c", "p/.d", "q/x"], patterns.split()
    files = {f"{f}/package.json": json.dumps({"name": f"n{n}"}) for n, f in enumerate(folders)}
    files["package.json"] = json.dumps({"workspaces": patterns})
    files["pnpm-workspace.yaml"] = json.dumps({"packages": patterns})
    shelf.write(files)
    if tool == "npm":
        names = json.loads(
            shelf.run(need("npm"), "pkg", "get", "name", "--workspaces", "--json").out
        )
    else:
        listed = shelf.run(need_file("npm/node_modules/.bin/pnpm"), "list", "-r", "--json")
        names = [entry["name"] for entry in json.loads(listed.out) if "name" in entry]
    tree = Overlay(Tree(), {path: Entry(text.encode()) for path, text in files.items()})
    assert {member.name for member in Packages(tree).members("", tool).values()} == set(names)
