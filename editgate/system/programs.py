"""Finding programs, and giving them a private folder to work in."""

from __future__ import annotations

import errno
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

from editgate import limits
from editgate.errors import Unverifiable

Wait = Callable[[], "subprocess.CompletedProcess[bytes]"]
# Through these an interpreter loads code, from places that may be relative or in the tree.
_CODE_VARIABLES = (
    *("PYTHONPATH", "PYTHONSTARTUP", "NODE_OPTIONS", "NODE_PATH", "RUBYOPT", "RUBYLIB"),
    *("PERL5OPT", "PERL5LIB", "CLASSPATH", "BASH_ENV"),
)
_JAVA_OPTIONS = ("JDK_JAVA", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")  # They can name a plugin.
# A program may need these to start at all. In each, an empty entry is the current folder.
_SEARCH_PATHS = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH")


class Stalled(Unverifiable):
    """A program ran out of time by the clock, which is too long a wait to try again."""


def find_program(name: str, folders: Iterable[str] | None = None) -> str | None:
    """A program's absolute path, searching PATH by default.

    Unlike `shutil.which`, this skips relative entries and (on Windows) the current folder, where
    the change being judged could have put a program.
    """
    suffixes = (".exe", ".cmd", ".bat") if sys.platform == "win32" else ("",)
    for folder in os.get_exec_path() if folders is None else folders:
        for suffix in suffixes if os.path.isabs(folder) else ():
            path = os.path.join(folder, name + suffix)
            if os.path.isfile(path) and os.access(path, os.X_OK):
                return path
    return None


def find_ruff() -> str | None:
    """The ruff that was installed with editgate, else one on PATH."""
    if beside := find_program("ruff", [os.path.dirname(sys.executable)]):
        return beside
    with suppress(ImportError, FileNotFoundError):
        from ruff.__main__ import find_ruff_bin  # type: ignore[import-untyped,unused-ignore]

        return os.fsdecode(find_ruff_bin())
    return find_program("ruff")


def environment_without(*prefixes: str) -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if not key.startswith(prefixes)}


def child_environment(
    *unwanted: str, allows: Callable[[str], bool] = lambda _: True
) -> dict[str, str]:
    """An environment in which a program loads no code from the tree or the current folder.

    `unwanted` has the prefixes of more variables to drop. `allows` judges each folder of a search path.
    """
    kept = environment_without(*_CODE_VARIABLES, *unwanted)
    for name in _SEARCH_PATHS:
        folders = filter(os.path.isabs, kept.pop(name, "").split(os.pathsep))
        if allowed := os.pathsep.join(filter(allows, folders)):
            kept[name] = allowed
    options = os.environ.get("NODE_OPTIONS", "").replace("_", "-").split()
    if memory := [option for option in options if option.startswith("--max-old-space-size=")]:
        kept["NODE_OPTIONS"] = " ".join(memory)  # A large project's tsc needs it.
    return kept | {"PYTHONSAFEPATH": "1", "NODEFAULTCURRENTDIRECTORYINEXEPATH": "1"}


def startable(command: Sequence[str], platform: str = sys.platform) -> Sequence[str] | str:
    """What to give `subprocess`, so that each argument reaches the program as text.

    Windows runs a `.cmd` or `.bat` file through cmd.exe, for which Python quotes nothing: a folder
    named `R&D` would start the command `D`.
    """
    if platform != "win32" or not command[0].lower().endswith((".cmd", ".bat")):
        return command
    words = " ".join(map(_quoted_for_cmd, command))
    return f'"{windows_program("cmd.exe")}" /d /e:on /v:off /s /c "{words}"'


def windows_program(name: str) -> str:
    return "\\".join([os.environ.get("SYSTEMROOT", "C:\\Windows"), "System32", name])


def _quoted_for_cmd(word: str) -> str:
    if any(character in word for character in '"\r\n'):
        raise OSError(errno.EINVAL, "a batch file cannot be given a quote or a line break")
    # Quotes do not stop `%NAME%`. `%cd:~,%` expands to nothing, and keeps each `%` from pairing up.
    text = word.replace("%", "%%cd:~,%")
    backslashes = text[len(text.rstrip("\\")) :]  # Unless doubled, they would escape the quote.
    return f'"{text}{backslashes}"'


@contextmanager
def scratch_folder(size: int | None = None) -> Iterator[str]:
    """A private temporary folder. `tempfile` is the fallback: importing it adds 10% to a check.

    Given the size of what it will hold, it may lie in memory, where small files cost far less.
    """
    parent = os.environ.get("TMPDIR") or os.environ.get("TEMP") or _in_memory(size) or "/tmp"
    folder = os.path.abspath(os.path.join(parent, f"editgate-{os.urandom(8).hex()}"))
    try:
        os.mkdir(folder, 0o700)
    except OSError:
        import tempfile

        folder = tempfile.mkdtemp(prefix="editgate-")
    try:
        yield folder
    finally:
        _remove(folder)


def _in_memory(size: int | None) -> str | None:
    with suppress(OSError):
        if size is not None and sys.platform == "linux":
            room = os.statvfs("/dev/shm")
            return "/dev/shm" if room.f_bavail * room.f_frsize > 20 * size + limits.MIB else None
    return None


def _remove(folder: str) -> None:
    with suppress(OSError):
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                _remove(entry.path)
            else:
                os.unlink(entry.path)
        os.rmdir(folder)


def run_limited(
    command: Sequence[str], *, cwd: str, env: Mapping[str, str], seconds: float, input: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    with start_limited(command, cwd=cwd, env=env, seconds=seconds, input=input) as wait:
        return wait()


@contextmanager
def start_limited(
    command: Sequence[str], *, cwd: str, env: Mapping[str, str], seconds: float, input: bytes = b""
) -> Iterator[Wait]:
    """Allows a program so much CPU time, which a busy machine does not use up."""
    timed_out = f"{os.path.splitext(os.path.basename(command[0]))[0]} timed out"
    pipe = subprocess.PIPE

    def wait() -> subprocess.CompletedProcess[bytes]:
        try:
            out, err = child.communicate(input, seconds * limits.CLOCK_FACTOR)
        except subprocess.TimeoutExpired:
            raise Stalled(timed_out) from None
        if is_limited and child.returncode == -signal.SIGKILL:
            raise Unverifiable(timed_out)
        return subprocess.CompletedProcess(command, child.returncode, out, err)

    words = startable(command)
    with subprocess.Popen(words, cwd=cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe) as child:
        try:
            is_limited = _limit_cpu_time(child.pid, seconds)
            yield wait
        finally:
            child.kill()


def _limit_cpu_time(pid: int, seconds: float) -> bool:
    """Set from outside, since `preexec_fn` makes starting slow, and unsafe beside threads."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import resource

            # With equal limits the kernel sends SIGKILL, which leaves no core file.
            resource.prlimit(pid, resource.RLIMIT_CPU, (max(1, round(seconds)),) * 2)
            return True
    return False


@cache
def _is_tracked(program: str) -> bool:
    """PATH may have a folder of a repository, as under `npx`. No trust lets it supply a parser."""
    git = find_program("git")
    for path in {program, os.path.realpath(program)}:
        top = os.path.dirname(path)
        while top != os.path.dirname(top) and not os.path.exists(os.path.join(top, ".git")):
            top = os.path.dirname(top)
        if git and os.path.exists(os.path.join(top, ".git")):
            words = startable(
                [git, "ls-files", "--", f":(literal,icase){os.path.relpath(path, top)}"]
            )
            env = child_environment("GIT_")
            if subprocess.run(words, cwd=top, env=env, capture_output=True, check=False).stdout:
                return True
    return False


def run_parser(command: Sequence[str], text: str) -> tuple[int, str] | None:
    """A parser's exit status and complaints about a text, or None if it is not installed.

    The text goes to stdin, or to a file if the command ends in a word such as `*.java`.
    """
    copies = filter(None, (find_program(command[0], [folder]) for folder in os.get_exec_path()))
    try:
        program = next((copy for copy in copies if not _is_tracked(copy)), None)
        if program is None:
            return None
        words, data = [program, *command[1:]], text.encode(errors="replace")
        with ExitStack() as stack:
            if words[-1].startswith("*."):
                words[-1] = os.path.join(stack.enter_context(scratch_folder()), f"A{words[-1][1:]}")
                with open(words[-1], "wb") as file:
                    file.write(data)
                data = b""
            done = run_limited(
                words,
                input=data,
                # Version managers choose a program by the current folder, which the change controls.
                cwd=os.path.dirname(program),
                env=child_environment("BASH_", "SHELLOPTS", "ENV", *_JAVA_OPTIONS)
                | {"LC_ALL": "C", "RUSTUP_AUTO_INSTALL": "0"},
                seconds=limits.parse_seconds(len(text)),
            )
    except OSError as error:
        if error.errno in (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE):
            raise Unverifiable(f"{command[0]} could not be run: {error.strerror}") from None
        return None
    if done.returncode < 0:
        raise Unverifiable(f"{command[0]} crashed")
    return done.returncode, done.stderr.decode(errors="replace")
