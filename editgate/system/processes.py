"""Runs programs that may hang, flood their output or leave children behind."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress

from editgate.records import NamedTuple
from editgate.system.programs import scratch_folder, startable, windows_program

_ESCAPES = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|.?)"


class Failure(Exception):
    """The program gave no usable answer. The message completes a sentence that starts with its name."""


class Output(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self) -> str:
        return strip_escapes(self.stdout.decode(errors="replace"))

    @property
    def err(self) -> str:
        return strip_escapes(self.stderr.decode(errors="replace"))

    def failure(self) -> Failure:
        lines = [
            line.strip() for line in f"{self.err}\n{self.out}".split("\n") if re.search(r"\w", line)
        ]
        # Some programs open with a banner or a bare "failed", and give the reason on the next line.
        lines = [
            line for line in lines if not re.search("━━━|is experimental|are experimental", line)
        ]
        first = " ".join(lines[: 2 if lines and lines[0].endswith("failed") else 1])[:300]
        return Failure(f"failed ({first or f'exit status {self.status}'})")


def strip_escapes(text: str) -> str:
    return re.sub(_ESCAPES, "", text) if "\x1b" in text else text


class Processes:
    """Starts programs from any thread, and can end all of them with their children."""

    def __init__(self, deadline: float | None = None) -> None:
        """No program outlasts the deadline, which is a reading of `time.monotonic`."""
        self._deadline = deadline
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._stopped = False

    def run(
        self,
        command: Sequence[str],
        *,
        cwd: str,
        env: Mapping[str, str],
        stdin: bytes,
        seconds: float,
        limit: int,
    ) -> Output:
        if self._deadline is not None:
            seconds = min(seconds, round(self._deadline - time.monotonic()))
            if seconds <= 0:
                raise Failure("had no time left")
        # Files, unlike pipes, cannot be held open by a child that outlives its parent.
        with scratch_folder() as folder, ExitStack() as stack:
            given, out, err = (
                stack.enter_context(open(os.path.join(folder, name), "w+b")) for name in "ioe"
            )
            given.write(stdin)
            given.seek(0)
            with self._lock:
                if self._stopped:
                    raise Failure("was stopped")
                try:
                    process = subprocess.Popen(
                        startable(command),
                        cwd=cwd,
                        env=env,
                        stdin=given,
                        stdout=out,
                        stderr=err,
                        start_new_session=True,
                    )
                except OSError as error:
                    raise Failure(f"could not be started ({error.strerror})") from None
                self._running.add(process)
            try:
                status = _wait(
                    process,
                    seconds,
                    lambda: max(os.fstat(f.fileno()).st_size for f in (out, err)) > limit,
                )
            finally:
                _end_tree(process)
                process.wait()
                with self._lock:
                    self._running.discard(process)
            out.seek(0)
            err.seek(0)
            return Output(status, out.read(limit), err.read(limit))

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._running:
                _end_tree(process)


def _wait(process: subprocess.Popen[bytes], seconds: float, floods: Callable[[], bool]) -> int:
    began = time.monotonic()
    while True:
        status, elapsed = process.poll(), time.monotonic() - began
        if floods():
            raise Failure("printed more than the limit")
        if status is not None:
            if status < 0:
                raise Failure("crashed")
            return status
        if elapsed > seconds:
            raise Failure(f"timed out after {seconds:g} s")
        time.sleep(min(0.003 + elapsed / 30, 0.05))


def _end_tree(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            taskkill = windows_program("taskkill.exe")
            subprocess.run(
                [taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False
            )
    with suppress(OSError):
        process.kill()
