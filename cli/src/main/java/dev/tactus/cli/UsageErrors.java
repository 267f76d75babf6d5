package dev.tactus.cli;

import dev.tactus.cli.command.SettingsSources;
import dev.tactus.config.Setting;
import dev.tactus.internal.config.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Describes a mistake on the command line in one message, without repeating what may be a password. */
final class UsageErrors {
    private UsageErrors() {}

    static String describe(ParameterException mistake, String[] args) {
        CommandSpec command = mistake.getCommandLine().getCommandSpec();
        String message = mistake instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getUnmatched().isEmpty()
                ? unmatched(unmatched.getUnmatched().get(0), command, args)
                : withoutPassword(String.valueOf(mistake.getMessage()), command);
        return message + " See `" + command.qualifiedName() + " --help`.";
    }

    private static String withoutPassword(String message, CommandSpec command) {
        if (message.equals("Missing required subcommand")) {
            return "Name a command: " + String.join(", ", command.subcommands().keySet()) + ".";
        }
        return message.replaceFirst("(?is)((?:password|secret)=).*", "$1..") + ".";
    }

    private static String unmatched(String argument, CommandSpec command, String[] args) {
        if (argument.startsWith("--")) {
            return unknownOption(argument.replaceFirst("(?s)[=\\s].*", ""), command);
        }
        for (String secret : List.of("password", "relay.secret")) {
            String word = secret.substring(secret.indexOf('.') + 1);
            if (Arrays.stream(args).anyMatch(arg -> arg.toLowerCase(Locale.ROOT).contains(word))) {
                return "An argument was not expected. Write --set \"" + secret + "=...\" as one argument.";
            }
        }
        Set<String> commands = command.subcommands().keySet();
        return commands.isEmpty() || argument.startsWith("-")
                ? "The argument \"" + argument + "\" was not expected."
                : "There is no command \"" + argument + "\". The commands are " + String.join(", ", commands) + ".";
    }

    private static String unknownOption(String option, CommandSpec command) {
        Optional<String> key = Spelling.match(
                option,
                SettingsSources.loader().known().stream().map(Setting::key).toList());
        String meant = key.map(setting -> "--set " + setting + "=VALUE")
                .orElseGet(() -> Spelling.nearest(option, command.optionsMap().keySet()));
        return "There is no option " + option + "."
                + (key.isPresent() || Spelling.isTypo(option, meant) ? " Did you mean " + meant + "?" : "");
    }
}
