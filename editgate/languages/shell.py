"""Shell scripts. `bash -n` is the parser: it reads commands and runs none."""

from __future__ import annotations

import re

from editgate.languages.spec import Language
from editgate.model.source import Source
from editgate.syntax.grammar import SyntaxDiagnostic
from editgate.syntax.lexer import COMMENT, STRING, Lexer, Lexicon
from editgate.syntax.lexical import heredoc, interpolated, quoted, skip
from editgate.system.programs import run_parser


def _heredoc(lexer: Lexer, found: re.Match[str]) -> int:
    word = re.sub(r"""^<<-?\s*|["'\\]""", "", found[0])
    return heredoc(lexer, found, rf"^\t*{re.escape(word)}$")


def _case_pattern(lexer: Lexer, found: re.Match[str]) -> int:
    """The `)` after a `case` pattern has no opener."""
    gap = re.compile(r"(?:\s+|#.*)*").match(lexer.text, found.end())
    pattern = r"""(?!esac\b)(?:[^()\n"'\\]|\\[\s\S]|"[^"]{0,200}"|'[^']{0,200}'){1,500}\)"""
    label = re.compile(pattern).match(lexer.text, gap.end()) if gap else None
    if label is None:
        return found.end()
    lexer.mask(found.end(), label.start(), COMMENT)
    return lexer.mask(*label.span())


def _bash_is_current() -> bool:
    answer = run_parser(("bash", "--norc"), "(( BASH_VERSINFO[0] >= 5 ))")
    return answer is not None and answer[0] == 0


def _parse(source: Source) -> list[SyntaxDiagnostic] | None:
    answer = run_parser(("bash", "--norc", "-n", "-O", "extglob"), source.text)
    if answer is None:
        return None
    status, output = answer
    complaint = re.search(r"line (\d+): (?!warning)(.*)", output)
    if complaint is None:
        if cut := re.search(r"here-document at line (\d+) delimited by end-of-file", output):
            return [
                SyntaxDiagnostic(
                    int(cut[1]), 1, "this here-document never ends", parses=True, proof="never"
                )
            ]
        return None if status else []
    line = int(complaint[1])
    # An installer may carry data, or a program in another language, after its last command.
    if re.search(r"(?m)^(?:exit\b|exec [^\d<>&{])", "\n".join(source.lines[: line - 1])):
        return []
    message = re.sub(r"`(.+?)'", r"`\1`", re.sub(r"^syntax error:? (?:near )?", "", complaint[2]))
    diagnostic = SyntaxDiagnostic(1 if line > len(source.lines) else line, 1, message, line)
    if _bash_is_current():
        return [diagnostic]
    # macOS has bash 3.2, which rejects much that later ones accept.
    message = f"{message} (says a bash older than 5)"
    return [diagnostic._replace(message=message, parses=True, proof="never")]


LANGUAGE = Language(
    "shell",
    Lexicon(
        (r"\#(?<![^\s;(&|]\#).*", COMMENT),
        (r"\\[\s\S]", STRING),
        (r"\$'(?:[^'\\]|\\[\s\S])*'?", STRING),
        (r"\$\{[^{}\n\"'`]*\}", STRING),
        (r"\$\(\([^()\n]*\)\)", skip),
        ('"', interpolated('"', r"\$[({]")),
        *quoted("'", lines=True, escapes=False),
        *quoted("`", lines=True),
        ("<<<", skip),
        (r"""<<-?[ \t]*(?:\\?[A-Za-z_][\w.-]*|'[^'\n]+'|"[^"\n]+")""", _heredoc),
        (r"c(?<!\Sc)ase\s.{1,200}?\sin\b", _case_pattern),
        (";[;&]&?", _case_pattern),
        brackets="(){}",
    ),
    parse=_parse,
)
