"""A model that follows a script, and keeps what it was told."""

import json
import re
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

from tests.live import wire

_ENDPOINTS = {
    "/v1/messages": wire.messages,
    "/v1/responses": wire.responses,
    "/v1/chat/completions": wire.chat_completions,
    ":streamGenerateContent": wire.generate_content,
}
_FINDING = re.compile(r"(?P<place>\w+\.py:\d+)[: ].*?\[(?P<rule>[a-z]+(?:-[a-z]+)+)\]")


class Model(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = []
        """Pairs of a step's name and its reply. A function is called for its reply when it is due."""
        self.requests = []

    def reply_to(self, request):
        if not _offers_tools(request):  # A side request, such as for the session's title.
            return "Title"
        self.requests.append(request)
        if len(self.requests) > len(self.script):
            return "The script has ended."
        _, reply = self.script[len(self.requests) - 1]
        return reply() if callable(reply) else reply

    def told(self, step):
        """The text that was new in the requests that answered a step."""
        indexes = [i for i, (name, _) in enumerate(self.script) if name == step]
        seen = [Counter(_lines(request)) for request in self.requests[indexes[0] : indexes[-1] + 2]]
        return "\n".join(line for old, new in pairwise(seen) for line in new - old)

    def findings(self):
        """For each step that was answered with findings, those findings."""
        answered = dict(self.script[: len(self.requests) - 1])
        found = {
            step: sorted({f"{m['rule']} {m['place']}" for m in _FINDING.finditer(self.told(step))})
            for step in answered
        }
        return {step: findings for step, findings in found.items() if findings}


def _offers_tools(request):
    """Codex may list its tools among the input, and makes no side requests."""
    return bool(request.get("tools") or request.get("input"))


def _lines(value):
    if isinstance(value, str):
        yield from value.splitlines()
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _lines(item)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path = self.path.partition("?")[0]
        events = next((e for end, e in _ENDPOINTS.items() if path.endswith(end)), None)
        if events is None:
            self.send_error(404)
            return
        reply = self.server.reply_to(json.loads(body))
        data = b"".join(map(wire.encode, events(reply, len(self.server.requests))))
        with suppress(ConnectionError):  # The agent hangs up when it is interrupted.
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


def serving():
    with Model() as model:
        threading.Thread(target=model.serve_forever, daemon=True).start()
        yield model
        model.shutdown()
