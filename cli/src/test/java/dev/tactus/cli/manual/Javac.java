package dev.tactus.cli.manual;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler on the tests' class path. It writes no class files. */
final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    private Javac() {}

    static boolean parses(String source) throws IOException {
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        task(source, found).parse();
        return describe(found, source).isEmpty();
    }

    static List<String> errors(String source) throws IOException {
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        task(source, found).analyze();
        return describe(found, source);
    }

    private static JavacTask task(String source, DiagnosticCollector<JavaFileObject> found) {
        JavaFileObject file = new SimpleJavaFileObject(URI.create("page:/Page.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return !simpleName.endsWith("-info");
            }
        };
        List<String> options = List.of("-proc:none", "-cp", System.getProperty("java.class.path"));
        return (JavacTask) COMPILER.getTask(null, FILES, found, options, null, List.of(file));
    }

    private static List<String> describe(DiagnosticCollector<JavaFileObject> found, String source) {
        return found.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .map(each ->
                        each.getMessage(Locale.ROOT).replaceAll("\\s+", " ").replaceAll(" location: .*", "")
                                + ", in: "
                                + source.lines()
                                        .skip(Math.max(0, each.getLineNumber() - 1))
                                        .findFirst()
                                        .orElse("")
                                        .strip())
                .toList();
    }
}
