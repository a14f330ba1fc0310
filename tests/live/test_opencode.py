"""The plugin under `opencode run`, and under the server that OpenCode's own screen talks to."""

import json
import re
import threading
import time
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.live.agents import PATIENCE, OpenCode
from tests.support import BROKEN, DROPPED, SOUND


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Session:
    def __init__(self, url):
        self.url = f"{url}/session"
        self.url += "/" + self.call("", {})["id"]

    def call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.url + path, data, {"Content-Type": "application/json"})
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def say(self, text, **more):
        self.call("/prompt_async", {"parts": [{"type": "text", "text": text}], **more})

    def wait_for(self, text):
        def said():
            last = self.call("/message")[-1:]
            return any(
                p.get("text") == text for m in last if m["info"].get("finish") for p in m["parts"]
            )

        until(said)

    def prompts(self):
        infos = (message["info"] for message in self.call("/message"))
        return [(i["agent"], i["model"]["modelID"]) for i in infos if i["role"] == "user"]


@pytest.fixture
def agent(repo, model):
    agent = OpenCode(repo, model)
    agent.install("opencode")
    return agent


@pytest.fixture
def session(agent):
    with agent.started(*agent.program, "serve", "--hostname", "127.0.0.1"):
        found = until(lambda: re.search(r"(http://127.0.0.1:\d+)\s", agent.home.read("output")))
        yield Session(found[1])


def plan_that_breaks(agent):
    return {
        "edit": agent.shell("sed -i 1d app.py"),
        "end": "Done.",
        "mend": agent.edit("app.py", "def home", "import os\ndef home"),
        "end_again": "I may not edit.",
    }


def test_a_send_back_keeps_plan_mode_and_the_model(agent, session, repo, model):
    agent.learn(plan_that_breaks(agent))
    session.say("Plan.", agent="plan", model={"providerID": "scripted", "modelID": "chosen"})
    session.wait_for("I may not edit.")
    assert model.findings() == {"end": DROPPED}
    assert session.prompts() == [("plan", "chosen")] * 2
    assert repo.read("app.py") == BROKEN


def test_a_send_back_under_run_keeps_plan_mode_the_model_and_the_format(agent, repo, model):
    agent.prompt = ("run", "--agent", "plan", "--model", "scripted/chosen", "--format", "json")
    output = agent.play(**plan_that_breaks(agent))
    assert model.findings() == {"end": DROPPED}
    assert {request["model"] for request in model.requests} == {"chosen"}
    assert '"text":"I may not edit."' in output
    assert repo.read("app.py") == BROKEN


def test_esc_does_not_restart_the_agent(agent, session, repo, model):
    # Wrapping editgate shows when the plugin has had its answer about the interrupted turn.
    agent.home.write({"bin/real": agent.home.read("bin/editgate"), "events": ""})
    wrapper = 'event=$(cat)\nprintf %s "$event" | sh ~/bin/real "$@"\necho "$event" >> ~/events'
    agent.home.write({"bin/editgate": f"#!/bin/sh\n{wrapper}\n"})
    released = threading.Event()
    agent.learn(
        {
            "edit": agent.shell("sed -i 1d app.py"),
            "slow": lambda: released.wait(PATIENCE) and "Too late.",
            "next": agent.shell("sed -i '1i import os' app.py"),
            "end": "Undone.",
        }
    )
    session.say("Do the task.")
    until(lambda: len(model.requests) == 2)
    session.call("/abort", {})
    until(lambda: '"Stop"' in agent.home.read("events"))
    released.set()
    session.say("Undo that.")
    session.wait_for("Undone.")
    assert len(session.prompts()) == 2
    assert model.findings() == {}
    assert repo.read("app.py") == SOUND


def test_typing_during_a_turn_does_not_hide_what_it_broke(agent, session, model):
    def interject():
        session.say("And hurry.")
        until(lambda: len(session.prompts()) == 2)
        return agent.shell("true")

    steps = {"edit": agent.shell("sed -i 1d app.py"), "typed": interject}
    agent.learn({**steps, "end": "Done.", "end_again": "Sorry."})
    session.say("Do the task.")
    session.wait_for("Sorry.")
    assert model.findings() == {"end": DROPPED}
