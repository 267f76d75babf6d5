package dev.tactus.internal.text;

import java.util.List;
import java.util.regex.Pattern;

/** Aligns the columns of a table. One that holds only numbers is aligned to the right. */
public final class Columns {
    private static final Pattern NUMBER = Pattern.compile("[-+]?[0-9.]*%?");

    /** A longer cell pushes its own row to the right, and leaves the others where they are. */
    private static final int MAX_COLUMN_WIDTH = 40;

    private Columns() {}

    /** A line for each row. The rows have the same number of cells, and those before {@code firstBodyRow} are headings. */
    public static List<String> align(List<List<String>> rows, int firstBodyRow) {
        List<StringBuilder> lines =
                rows.stream().map(row -> new StringBuilder()).toList();
        int columns = rows.isEmpty() ? 0 : rows.get(0).size();
        for (int column = 0; column < columns; column++) {
            int at = column;
            List<String> cells = rows.stream().map(row -> row.get(at)).toList();
            boolean numeric = cells.stream().skip(firstBodyRow).allMatch(NUMBER.asMatchPredicate());
            int width = cells.stream()
                    .mapToInt(Columns::width)
                    .filter(w -> w <= MAX_COLUMN_WIDTH)
                    .max()
                    .orElse(0);
            for (int row = 0; row < cells.size(); row++) {
                String cell = cells.get(row);
                String padding = " ".repeat(Math.max(0, width - width(cell)));
                lines.get(row).append(numeric ? padding + cell : cell + padding).append("  ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }

    /** The cells that a terminal gives the text: none for an accent, two for East Asian characters and emoji. */
    private static int width(String text) {
        return text.codePoints()
                .map(c -> switch (Character.getType(c)) {
                    case Character.NON_SPACING_MARK, Character.FORMAT -> 0;
                    default -> isWide(c) ? 2 : 1;
                })
                .sum();
    }

    private static boolean isWide(int c) {
        return (c >= 0x2e80 && c <= 0xa4cf)
                || (c >= 0xac00 && c <= 0xd7a3)
                || (c >= 0xff01 && c <= 0xff60)
                || c >= 0x1f300;
    }
}
