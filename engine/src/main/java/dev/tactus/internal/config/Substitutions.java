package dev.tactus.internal.config;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigResolveOptions;
import com.typesafe.config.ConfigUtil;
import com.typesafe.config.ConfigValue;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the <code>${...}</code> of a file and its includes. A name is looked up among their keys first, and then in the
 * environment. This class writes each key in its standard spelling, and HOCON's library does the resolving. No message
 * repeats a name, since an unquoted password may look like a substitution.
 */
final class Substitutions {
    private static final int MAX_SUBSTITUTIONS = 256;

    /** Each value that names several keys multiplies the text, so that a short file could fill the heap. */
    private static final int MAX_COPIES = 4096;

    private final Map<String, String> variables;
    private final UnaryOperator<String> standardKey;

    /** The keys as they are written, and the groups that hold them. */
    private final Set<String> written = new HashSet<>();

    /** The written keys that a substitution names. */
    private final Set<String> referenced = new HashSet<>();

    /** Finds the keys that substitutions name, and checks the limits. */
    Substitutions(List<Assignment> assignments, Map<String, String> variables, UnaryOperator<String> standardKey) {
        this.variables = variables;
        this.standardKey = standardKey;
        for (Assignment assignment : assignments) {
            String key = assignment.key();
            for (int end = key.length(); end > 0; end = key.lastIndexOf('.', end - 1)) {
                written.add(key.substring(0, end));
            }
        }
        int count = 0;
        long copies = 1;
        for (Assignment assignment : assignments) {
            int keys = 0;
            for (String token : assignment.tokens()) {
                String key = Assignment.isSubstitution(token) ? keyOf(token, assignment) : null;
                count += Assignment.isSubstitution(token) ? 1 : 0;
                if (key != null) {
                    keys++;
                    referenced.add(key);
                }
            }
            copies *= Math.max(1, keys);
            if (count > MAX_SUBSTITUTIONS || copies > MAX_COPIES) {
                throw Hocon.problem(
                        assignment.origin(),
                        "there can be " + MAX_SUBSTITUTIONS + " substitutions at most, which may copy a value "
                                + MAX_COPIES + " times.");
            }
        }
    }

    /** Whether a substitution names this key or a group that holds it. */
    boolean uses(String key) {
        return referenced.stream().anyMatch(name -> key.equals(name) || key.startsWith(name + "."));
    }

    /** Whether the value is only <code>${?NAME}</code> of something that is not set, which leaves the key as it was. */
    boolean isUnset(Assignment assignment) {
        return assignment.tokens().stream()
                .allMatch(token -> token.isBlank()
                        || (token.startsWith("${?")
                                && keyOf(token, assignment) == null
                                && !variables.containsKey(nameOf(token, assignment))));
    }

    /** The value's HOCON text, with each variable filled in and each key in its standard spelling. */
    String text(Assignment assignment) {
        return assignment.tokens().stream()
                .map(token -> Assignment.isSubstitution(token) ? replacement(token, assignment) : token)
                .collect(Collectors.joining());
    }

    /** Resolves assignments that were parsed one by one, where a later one goes over an earlier one. */
    static Config resolve(List<ConfigObject> parts, String fileName) {
        try {
            ConfigValue merged = ConfigFactory.empty().root();
            for (ConfigObject part : parts) {
                merged = part.withFallback(merged);
            }
            return ((ConfigObject) merged).toConfig().resolve(ConfigResolveOptions.noSystem());
        } catch (ConfigException e) {
            String origin = e.origin() == null ? fileName : e.origin().description();
            throw Hocon.problem(
                    origin.replaceFirst(": \\d+(-\\d+)?$", ""),
                    e instanceof ConfigException.UnresolvedSubstitution
                            ? "${...} here names no key of the file and no environment variable, or leads back to"
                                    + " itself. Write ${?...} if it may be missing, or put text in double quotes."
                            : "this joins values of different kinds, such as a list and a text.");
        } catch (StackOverflowError e) {
            throw Hocon.problem(fileName, "substitutions are nested too deeply.");
        }
    }

    /** A dotted name as HOCON writes it. */
    static String path(String key) {
        return ConfigUtil.joinPath(key.split("\\.", -1));
    }

    private String replacement(String token, Assignment assignment) {
        String key = keyOf(token, assignment);
        String name = nameOf(token, assignment);
        String variable = variables.get(name);
        if (key == null && variable != null) {
            return ConfigUtil.quoteString(variable);
        }
        return (token.startsWith("${?") ? "${?" : "${") + path(key == null ? name : standardKey.apply(key)) + "}";
    }

    /** The written key that a substitution names, if any. In <code>PORT = ${PORT}</code> the variable comes first. */
    private @Nullable String keyOf(String token, Assignment assignment) {
        String name = nameOf(token, assignment);
        String key = written.contains(assignment.scope() + name) ? assignment.scope() + name : name;
        boolean isOwnVariable = key.equals(assignment.key()) && variables.containsKey(name);
        return written.contains(key) && !isOwnVariable ? key : null;
    }

    private static String nameOf(String token, Assignment assignment) {
        String path = token.substring(token.startsWith("${?") ? 3 : 2, token.length() - 1);
        return AssignmentScanner.dottedName(path, assignment.origin());
    }
}
