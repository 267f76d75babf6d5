package dev.tactus.internal.config;

import info.debatty.java.stringsimilarity.OptimalStringAlignment;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Matches a typed name against the known ones. Case and the separators between words do not count. */
public final class Spelling {
    private static final int MAX_COMPARED_CHARS = 64;
    private static final int MAX_TYPOS = 2;

    private Spelling() {}

    /** The one known name that this is a spelling of, as {@code tickRate} and {@code TICK_RATE} are of tick-rate. */
    public static Optional<String> match(String name, Collection<String> known) {
        if (known.contains(name)) {
            return Optional.of(name);
        }
        String wanted = fold(name);
        List<String> matches =
                known.stream().filter(each -> fold(each).equals(wanted)).toList();
        return matches.size() == 1 ? Optional.of(matches.get(0)) : Optional.empty();
    }

    /** The most similar of the known names, of which there must be one. */
    public static String nearest(String name, Collection<String> known) {
        String wanted = fold(name);
        Comparator<String> closest = Comparator.comparing((String candidate) -> !isTypo(name, candidate))
                .thenComparing(candidate -> !isPart(wanted, fold(candidate)))
                .thenComparingDouble(candidate -> distance(wanted, fold(candidate)));
        return known.stream().min(closest).orElseThrow();
    }

    /** Whether a name is within one edit of another, or within two if that has eight letters or more. */
    public static boolean isTypo(String name, String meant) {
        String target = fold(meant);
        return distance(fold(name), target) <= Math.min(MAX_TYPOS, target.length() / 4);
    }

    private static boolean isPart(String a, String b) {
        return a.length() >= 3 && (a.contains(b) || b.contains(a));
    }

    private static String fold(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\p{Pd}\\p{Cf}\\h._]", "");
    }

    private static double distance(String typed, String known) {
        return new OptimalStringAlignment()
                .distance(typed.substring(0, Math.min(typed.length(), MAX_COMPARED_CHARS)), known);
    }
}
