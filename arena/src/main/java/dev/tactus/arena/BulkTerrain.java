package dev.tactus.arena;

import dev.tactus.game.Dice;
import dev.tactus.game.StateReader;
import dev.tactus.game.StateWriter;

/**
 * Incompressible filler that makes the state large, for testing big worlds. Every felled tree changes one word of it.
 * The digest is a sum over the words, so a change updates it in constant time, and hashing costs the same at any size.
 *
 * <p>The price is that no hash check notices a word that is corrupted without going through the rules, until the next
 * load.
 */
final class BulkTerrain {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private final long[] words;
    private long digest;

    BulkTerrain(int bytes, long seed) {
        words = new long[(bytes + Long.BYTES - 1) / Long.BYTES];
        for (int i = 0; i < words.length; i++) {
            words[i] = mix(seed, i);
        }
        digest = digestOfAll();
    }

    void changeRandomWord(Dice dice) {
        if (words.length > 0) {
            int i = dice.nextInt(words.length);
            digest -= mix(words[i], i);
            words[i] = dice.nextLong();
            digest += mix(words[i], i);
        }
    }

    void save(StateWriter out) {
        out.putLongs("terrain", words, 0, words.length);
    }

    /** The digest is computed afresh, so that the next hash check covers every loaded byte. */
    void load(StateReader in) {
        in.getLongs("terrain", words, 0, words.length);
        digest = digestOfAll();
    }

    void hash(StateWriter out) {
        out.putLong("terrainDigest", digest);
    }

    private long digestOfAll() {
        long sum = 0;
        for (int i = 0; i < words.length; i++) {
            sum += mix(words[i], i);
        }
        return sum;
    }

    /** SplitMix64's output at a position, written out because the JDK does not promise its generators' values. */
    private static long mix(long value, int position) {
        long z = value + (position + 1L) * GOLDEN_GAMMA;
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
