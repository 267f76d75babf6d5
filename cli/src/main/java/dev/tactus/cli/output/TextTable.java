package dev.tactus.cli.output;

import dev.tactus.internal.text.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A table that is built row by row, and printed in aligned {@link Columns}. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int firstBodyRow;

    /** A table with these headings, or without a heading row if there are none. */
    public TextTable(String... headings) {
        if (headings.length > 0) {
            rows.add(List.of(headings));
        }
        firstBodyRow = rows.size();
    }

    /** Adds a row with as many cells as the others. */
    public TextTable row(Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Formats.printable(cell.toString()))
                .toList());
        return this;
    }

    /** Every row's texts, the headings first. */
    public List<List<String>> cells() {
        return List.copyOf(rows);
    }

    List<String> lines() {
        return Columns.align(rows, firstBodyRow);
    }
}
