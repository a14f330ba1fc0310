"""Whatever editgate blocks, Roslyn rejects, and most faults in names and calls are blocked."""

import random
import re
import subprocess

from editgate.languages.csharp.standard import IMPLICIT_USINGS
from tests.projects import damaged
from tests.projects.csharp import FILES
from tests.support import findings, need_file

NAMES_AND_CALLS = set(
    """CS0101 CS0102 CS0103 CS0111 CS0117 CS0128 CS0234 CS0246 CS1061 CS1501 CS1729 CS1739 CS7036
    CS9035""".split()
)
# One process compiles every variant, since starting it is most of the cost.
COMPILE_EACH = """
using System; using System.IO; using System.Linq;
using Microsoft.CodeAnalysis; using Microsoft.CodeAnalysis.CSharp;

var libraries = Directory.GetFiles(args[0], "*.dll")
    .Select(file => MetadataReference.CreateFromFile(file)).ToArray();
foreach (var folder in args[1..]) {
    var trees = Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories)
        .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file)));
    var errors = CSharpCompilation.Create("a", trees, libraries, new(OutputKind.DynamicallyLinkedLibrary))
        .GetDiagnostics().Where(found => found.Severity == DiagnosticSeverity.Error);
    Console.WriteLine(string.Join(" ", errors.Select(found => found.Id).Prepend(folder)));
}
"""


def compile_each(folder, variants):
    """The codes of each variant's errors. Its projects are compiled as one."""
    root = need_file("langs/lib/dotnet")
    roslyn = max(root.glob("sdk/*/Roslyn/bincore"))
    pack = max(root.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*"))
    usings = {"Implicit.cs": "".join(f"global using {name};" for name in IMPLICIT_USINGS)}
    for name, change in variants.items():
        for path, text in (FILES | usings | change).items():
            if text is not None:
                (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / name / path).write_text(text)
    (folder / "Each.cs").write_text(COMPILE_EACH)
    (folder / "Each.runtimeconfig.json").write_bytes(
        (roslyn / "csc.runtimeconfig.json").read_bytes()
    )
    compiler = [roslyn / f"Microsoft.CodeAnalysis{part}.dll" for part in ("", ".CSharp")]
    for library in compiler:
        (folder / library.name).write_bytes(library.read_bytes())
    references = [f"-r:{library}" for library in (*pack.glob("*.dll"), *compiler)]
    for command in ([roslyn / "csc.dll", *references, "Each.cs"], ["Each.exe", pack, *variants]):
        done = subprocess.run(
            [root / "dotnet", *command], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    return {name: set(codes) for name, *codes in map(str.split, done.stdout.splitlines())}


def test_the_compiler_agrees(tmp_path):
    changes = {str(seed): damaged(random.Random(seed), FILES) for seed in range(100)}
    changes = {s: c for s, c in changes.items() if all(path.endswith(".cs") for path in c)}
    # A file that moves leaves its project, which one compilation cannot show.
    changes = {seed: change for seed, change in changes.items() if len(change) == 1}
    errors = compile_each(tmp_path, {"sound": {}, **changes})
    assert not errors["sound"]
    blocked = {
        seed
        for seed, change in changes.items()
        if any(re.match(r"[\w-]+ ", found) for found in findings(FILES, change))
    }
    assert [changes[seed] for seed in blocked if not errors[seed]] == []
    faults = {seed for seed in changes if errors[seed] & NAMES_AND_CALLS}
    print(f"{len(faults & blocked)} of {len(faults)} faults are blocked")
    assert len(faults & blocked) >= 0.7 * len(faults) > 20
