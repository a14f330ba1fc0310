"""Whatever editgate blocks, javac rejects."""

import random
import subprocess

from tests.projects import damaged
from tests.projects.java import FILES
from tests.support import findings, need

# One JVM compiles every variant, since starting it is most of the cost.
COMPILE_EACH = """
import java.nio.file.*;
import java.util.*;

class Each {
    public static void main(String[] folders) throws Exception {
        for (String folder : folders) {
            List<String> words = new ArrayList<>(List.of("-proc:none", "-d", folder + "/out"));
            Files.walk(Path.of(folder)).map(Path::toString)
                .filter(name -> name.endsWith(".java")).forEach(words::add);
            int status = javax.tools.ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, words.toArray(new String[0]));
            if (status == 0) System.out.println(folder);
        }
    }
}
"""


def test_what_is_blocked_does_not_compile(tmp_path):
    need("javac")
    changes = {str(seed): damaged(random.Random(seed), FILES) for seed in range(100)}
    changes = {seed: change for seed, change in changes.items() if "pom.xml" not in change}
    blocked = {seed: change for seed, change in changes.items() if findings(FILES, change)}
    for folder, change in {"sound": {}, **blocked}.items():
        for path, text in (FILES | change).items():
            if text is not None:
                (tmp_path / folder / path).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / folder / path).write_text(text)
    (tmp_path / "Each.java").write_text(COMPILE_EACH)
    command = [need("java"), "-XX:TieredStopAtLevel=1", "Each.java", "sound", *blocked]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["sound"]
    assert len(blocked) > 50
