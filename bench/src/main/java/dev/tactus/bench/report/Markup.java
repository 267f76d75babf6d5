package dev.tactus.bench.report;

/** Keeps text as text in HTML and SVG. */
final class Markup {
    private Markup() {}

    /** For an element's content or a quoted attribute. What XML cannot hold becomes the replacement character. */
    static String escape(String text) {
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(c -> {
            if ("<>&\"'".indexOf(c) >= 0) {
                safe.append("&#").append(c).append(';');
            } else if (Character.isISOControl(c)
                    || Character.getType(c) == Character.SURROGATE
                    || c == 0xFFFE
                    || c == 0xFFFF) {
                safe.append('\uFFFD');
            } else {
                safe.appendCodePoint(c);
            }
        });
        return safe.toString();
    }
}
