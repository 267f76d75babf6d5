package dev.tactus.internal.codegen;

import java.util.Map;

/** Says why a type cannot be state, and what to use in its place. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    private static final String MAP = "Declare it as a LinkedHashMap, a TreeMap or an EnumMap";
    private static final String SET = "Declare it as a LinkedHashSet, a TreeSet or an EnumSet";

    /** The cure for each class that matches a pattern. No class matches two. */
    private static final Map<String, String> CURES = Map.of(
            "java\\.util\\..*Map|java\\.util\\.(Hashtable|Properties)",
            "can have another order on each peer. " + MAP,
            "java\\.util\\.(?!BitSet).*Set",
            "can have another order on each peer. " + SET,
            "java\\.util\\.(\\w*Queue|Collection|Vector|Stack)|java\\.lang\\.Iterable",
            "may not keep its order when it is loaded. Declare it as a List, an ArrayDeque or a TreeSet",
            "java\\..*Random\\w*|dev\\.tactus\\.game\\.Dice",
            "cannot be saved. Call tick.random() wherever a step needs a number",
            "java\\.time\\..*|java\\.util\\.(Date|Calendar)",
            "cannot be saved, and no clock is the same on every peer. Keep a long from tick.timeNs() or tick.number()",
            "java\\.util\\.Optional\\w*",
            "cannot be saved. Use the value itself, which may be null",
            "java\\.util\\.function\\..*|java\\.lang\\.Runnable|java\\.util\\.Comparator",
            "is code, which cannot be saved. Use an enum, or a sealed interface of records",
            "dev\\.tactus\\.game\\.(Tick|Event|Setup)|org\\.agrona\\..*Buffer",
            "is valid only during the call that received it. Keep the values that you need from it",
            "java\\.lang\\.(Object|Number|Comparable|Record|Enum)",
            "could be anything. Declare a class of your own, or a sealed interface");

    Unsupported(String reason) {
        super(reason);
    }

    /** Throws for a class of the JDK or the engine. Those that a state can hold must have been recognised before. */
    static void checkLibraryClass(String name) {
        String simple = name.substring(name.lastIndexOf('.') + 1);
        CURES.forEach((pattern, cure) -> {
            if (name.matches(pattern)) {
                throw new Unsupported(simple + " " + cure);
            }
        });
        if (isOfJdk(name)) {
            throw new Unsupported("the fields of " + simple
                    + " differ between JDKs. Use primitives, strings, arrays, collections or a class of your own");
        }
    }

    static boolean isOfJdk(String name) {
        return name.matches("(java|javax|jdk)\\..*");
    }
}
