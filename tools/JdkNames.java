// Writes editgate/languages/java/jdk.txt. Run it with the oldest JDK and then the newest:
//     java tools/JdkNames.java editgate/languages/java/jdk.txt
// It adds to what the file holds, so names that a later JDK dropped stay.

import java.lang.reflect.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;

class JdkNames {
    static final Set<String> EXTENDED = Set.of("java.lang", "java.lang.annotation",
        "java.lang.reflect", "java.io", "java.util", "java.util.function", "java.util.concurrent");
    static final Map<String, Set<String>> ROWS = new TreeMap<>();

    public static void main(String[] arguments) throws Exception {
        Path list = Path.of(arguments[0]);
        for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
            String[] words = line.split(":? |:$");
            if (!line.startsWith("#")) row(words[0]).addAll(List.of(words).subList(1, words.length));
        }
        Path modules = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        for (Path file : Files.walk(modules).filter(path -> path.getNameCount() > 3).toList()) {
            String name = file.subpath(2, file.getNameCount()).toString().replace('/', '.');
            if (!name.startsWith("java.") || !name.endsWith(".class")) continue;
            Class<?> type = Class.forName(
                name.substring(0, name.lastIndexOf('.')), false, ClassLoader.getSystemClassLoader());
            if (!Modifier.isPublic(type.getModifiers()) || type.getCanonicalName() == null) continue;
            if (type.getEnclosingClass() == null) {
                row(type.getPackageName() + ".*").add(type.getSimpleName());
            }
            if (EXTENDED.contains(type.getPackageName()) && !Modifier.isFinal(type.getModifiers())) {
                describe(type);
            }
        }
        List<String> lines = new ArrayList<>();
        lines.add("# Names in OpenJDK's public API, written by tools/JdkNames.java.");
        ROWS.forEach((key, words) -> lines.add((key + ": " + String.join(" ", words)).strip()));
        Files.write(list, lines);
    }

    static void describe(Class<?> type) {
        Set<String> row = row(type.getCanonicalName());
        List<Member> members = new ArrayList<>(List.of(type.getDeclaredMethods()));
        members.addAll(List.of(type.getDeclaredFields()));
        for (Member member : members) {
            if (isInherited(member.getModifiers())) row.add(member.getName());
        }
        for (Class<?> inner : type.getDeclaredClasses()) {
            if (isInherited(inner.getModifiers())) row.add(inner.getSimpleName());
        }
        List<Class<?>> bases = new ArrayList<>(List.of(type.getInterfaces()));
        if (type != Object.class) bases.add(type.isInterface() ? Object.class : type.getSuperclass());
        for (Class<?> base : bases) {
            row.add(base.getCanonicalName());
            describe(base);
        }
    }

    static boolean isInherited(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static Set<String> row(String key) {
        return ROWS.computeIfAbsent(key, unused -> new TreeSet<>());
    }
}
