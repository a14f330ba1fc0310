"""The SDK's own client drives the server over stdio."""

import asyncio
import os

from mcp import Client, StdioServerParameters

from editgate.agents.background import CACHED_FILES, BackgroundLinter
from tests.support import BROKEN, DROPPED, EDITGATE, SOUND, brief, need


def session(repo, talk, *options, env=None):
    async def run():
        server = StdioServerParameters(
            command=EDITGATE[0],
            args=[*EDITGATE[1:], "mcp", *options],
            cwd=repo.path,
            env=os.environ | (env or {}),
        )
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            await talk(call, client)

    asyncio.run(run())


def test_writes_follow_the_hooks_policy(repo):
    async def talk(call, client):
        tools = {
            tool.name: bool(tool.annotations and tool.annotations.read_only_hint)
            for tool in (await client.list_tools()).tools
        }
        assert tools == {
            "check": True,
            "diagnostics": True,
            "claims": True,
            "edit": False,
            "apply": False,
        }
        assert "app.py:4:9" in await call("edit", path="app.py", old="home()", new="home(")
        assert "4 | def home():" in await call("edit", path="app.py", old="def house():", new="")
        assert "is outside" in await call("edit", path="../a.py", old="", new="")
        assert repo.read("app.py") == SOUND
        reply = await call("edit", path="app.py", first_line=1, new="", reformat=False)
        assert (reply["written"], brief(reply["findings"]), repo.read("app.py")) == (
            ["app.py"],
            DROPPED,
            BROKEN,
        )
        assert brief((await call("check"))["findings"]) == DROPPED
        reply = await call(
            "apply", patch="*** Begin Patch\n*** Add File: b.py\n+B=1\n*** End Patch"
        )
        assert reply["echo"].endswith("1 | B = 1")
        repo.editgate("claims", "add", "B is one.", "--anchor", "b.py::B")
        assert "- B is one." in (await call("claims"))["result"]

    session(repo, talk, "--reformat")


def test_a_real_linters_findings_follow_and_are_never_about_old_text(repo):
    need("shellcheck")

    async def talk(call, _):
        assert (await call("edit", path="a.sh", old="", new="#!/bin/sh\nrm $1\n"))["lint"] == []
        await call("edit", path="a.sh", after_line=1, new="ls")
        assert brief((await call("diagnostics"))["findings"]) == ["shellcheck/SC2086? a.sh:3"]
        repo.write({"a.sh": "#!/bin/sh\n"})
        assert (await call("diagnostics", path="a.sh"))["findings"] == []

    session(repo, talk, "--linters")


def test_shutdown_ends_a_hung_linter(repo):
    fifo = repo.path.parent / "fifo"
    os.mkfifo(fifo)
    held = []

    async def talk(call, _):
        await call("edit", path="a.sh", old="", new="ls\n")
        held.append(await asyncio.to_thread(fifo.open))

    session(
        repo, talk, "--linters", env=repo.fake_program("shellcheck", f"sleep 600 > {fifo} & wait")
    )
    with held[0] as pipe:
        assert pipe.read() == ""


def test_results_come_once_from_a_bounded_cache_and_a_failed_linter_stays_off(repo, monkeypatch):
    monkeypatch.setenv(
        "PATH", repo.fake_program("php", f"echo >> {repo.path}/../calls; exit 9")["PATH"]
    )
    worker = BackgroundLinter(str(repo.path), True)

    def write(files):
        repo.write(files)
        worker.submit((path, None, text.encode()) for path, text in files.items())
        assert worker.wait(60)

    try:
        write({"a.php": "1"})
        assert worker.collect() == ([], ["php failed (exit status 9) and was not used"])
        write({"a.php": "2"})
        write({f"m{n}.py": "assert (1, 2)\n" for n in range(CACHED_FILES + 3)})
        assert (len(worker.collect()[0]), worker.collect()) == (CACHED_FILES, ([], []))
    finally:
        worker.close()
    assert repo.read("../calls") == "\n"
