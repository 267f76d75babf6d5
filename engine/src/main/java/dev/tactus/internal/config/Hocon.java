package dev.tactus.internal.config;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigIncludeContext;
import com.typesafe.config.ConfigIncluder;
import com.typesafe.config.ConfigIncluderClasspath;
import com.typesafe.config.ConfigIncluderFile;
import com.typesafe.config.ConfigIncluderURL;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigParseOptions;
import com.typesafe.config.ConfigSyntax;
import com.typesafe.config.parser.ConfigDocumentFactory;
import java.io.File;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Calls HOCON's parser so that it opens no file or connection itself. The parser's messages quote the text around a
 * mistake, which may be a password, so they are replaced by an {@link IllegalArgumentException} that quotes nothing.
 */
final class Hocon {
    static final String NO_VALUE =
            "this key has no value. Give it one, in double quotes if it starts with # or //, or remove the line.";
    static final String BAD_SYNTAX = "cannot read this as key = value. Close every quote and bracket, and put double"
            + " quotes around a value that has any of $ : = , + # ^ ? ! @ * & in it. Write a backslash as \\\\ there.";
    static final String TOO_DEEP = "brackets are nested too deeply.";

    private static final Pattern KEY_ALONE = Pattern.compile("\\s*[\\w.\"-]+\\s*[=:]\\s*((#|//).*)?");
    private static final Pattern URL_SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:");
    private static final ConfigParseOptions OPTIONS =
            ConfigParseOptions.defaults().setSyntax(ConfigSyntax.CONF);

    private Hocon() {}

    /** Checks a whole file's syntax, without following its includes. */
    static void checkSyntax(Path file, String text) {
        try {
            ConfigDocumentFactory.parseString(text, OPTIONS);
        } catch (ConfigException e) {
            List<String> lines = text.lines().toList();
            int line =
                    lastLineWithText(lines, e.origin() == null ? 0 : e.origin().lineNumber());
            // The parser takes the next line for a missing value, and fails only there.
            for (int suspect : new int[] {lastLineWithText(lines, line - 1), line}) {
                if (suspect > 0 && KEY_ALONE.matcher(lines.get(suspect - 1)).matches()) {
                    throw problem(file + ":" + suspect, NO_VALUE);
                }
            }
            throw problem(file + (line > 0 ? ":" + line : ""), BAD_SYNTAX);
        } catch (StackOverflowError e) {
            throw problem(file.toString(), TOO_DEEP);
        }
    }

    /** Parses a part of a file, in which nothing may be included. The origin becomes that of each value. */
    static ConfigObject parse(String text, String origin) {
        return parse(text, origin, name -> {
            throw problem(origin, "include cannot stand inside a value.");
        });
    }

    /** Parses a part of a file, and passes on the name of each file that it includes. */
    static ConfigObject parse(String text, String origin, Consumer<String> onInclude) {
        try {
            return ConfigFactory.parseString(
                            text, OPTIONS.setOriginDescription(origin).setIncluder(new Includer(origin, onInclude)))
                    .root();
        } catch (ConfigException e) {
            throw problem(origin, BAD_SYNTAX);
        } catch (StackOverflowError e) {
            throw problem(origin, TOO_DEEP);
        }
    }

    static IllegalArgumentException problem(String origin, String what) {
        return new IllegalArgumentException(origin + ": " + what);
    }

    /** The parser notices an unfinished entry only on a later line, which may be blank or past the end. */
    private static int lastLineWithText(List<String> lines, int noticedAt) {
        int line = Math.min(noticedAt, lines.size());
        while (line > 1 && lines.get(line - 1).matches("\\s*((#|//).*)?")) {
            line--;
        }
        return line;
    }

    /** Implements all four interfaces, since the library would serve a missing form of include by itself. */
    private record Includer(String origin, Consumer<String> onInclude)
            implements ConfigIncluder, ConfigIncluderFile, ConfigIncluderURL, ConfigIncluderClasspath {
        @Override
        public ConfigIncluder withFallback(ConfigIncluder fallback) {
            return this;
        }

        @Override
        public ConfigObject include(ConfigIncludeContext context, String name) {
            if (URL_SCHEME.matcher(name).lookingAt()) {
                throw notLocal();
            }
            onInclude.accept(name);
            return ConfigFactory.empty().root();
        }

        @Override
        public ConfigObject includeFile(ConfigIncludeContext context, File file) {
            return include(context, file.getPath().replace(File.separatorChar, '/'));
        }

        @Override
        public ConfigObject includeURL(ConfigIncludeContext context, URL url) {
            throw notLocal();
        }

        @Override
        public ConfigObject includeResources(ConfigIncludeContext context, String resource) {
            throw notLocal();
        }

        private IllegalArgumentException notLocal() {
            return problem(origin, "only a local file can be included, as in include \"base.conf\".");
        }
    }
}
