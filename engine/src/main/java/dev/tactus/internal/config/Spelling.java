package dev.tactus.internal.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** Finds the key that somebody meant. Case and punctuation do not count. */
public final class Spelling {
    private static final int MAX_COMPARED_CHARS = 64;
    private static final int MAX_SLIPS = 2;

    private Spelling() {}

    /** The most similar of the known words, of which there must be one. */
    public static String nearest(String word, Collection<String> known) {
        String wanted = letters(word);
        Comparator<String> closest = Comparator.comparing((String candidate) -> !isSlip(word, candidate))
                .thenComparing(candidate -> !isPart(wanted, letters(candidate)))
                .thenComparingInt(candidate -> distance(wanted, letters(candidate)));
        return known.stream().min(closest).orElseThrow();
    }

    /** Whether a word is so like another that it is surely a slip of the hand. */
    public static boolean isSlip(String word, String meant) {
        String target = letters(meant);
        return distance(letters(word), target) <= Math.min(MAX_SLIPS, target.length() / 4);
    }

    private static boolean isPart(String a, String b) {
        return a.length() >= 3 && (a.contains(b) || b.contains(a));
    }

    private static String letters(String word) {
        String letters = word.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
        return letters.substring(0, Math.min(letters.length(), MAX_COMPARED_CHARS));
    }

    /** Edits from one word to the other, where swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
