package dev.tactus.internal.state;

import dev.tactus.internal.wire.MalformedException;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Reads a stored state, and compares each field that the game asks for with the one that was saved in its place. */
public final class LayoutCheckingReader implements FieldReader {
    private static final LayoutToken[] TOKENS = LayoutToken.values();

    private final List<String> names = new ArrayList<>();
    private final List<String> savedScopes = new ArrayList<>();
    private final List<String> readScopes = new ArrayList<>();
    private final BinaryReader values;
    private final BinaryReader layout;
    private final IntPredicate mayGrow;

    // The saved field that is being compared.
    private LayoutToken savedType = LayoutToken.END;
    private String savedName = "";
    private String savedLabel = "";
    private int savedLength;

    LayoutCheckingReader(BinaryReader values, StateBytes layout, IntPredicate mayGrow) {
        this.values = values;
        this.layout = new BinaryReader(layout.array(), layout.size(), 0);
        this.mayGrow = mayGrow;
    }

    @Override
    public void finish() {
        if (nextSavedField()) {
            throw new LayoutMismatchException("it has " + saved() + ", which load() does not read");
        }
        values.finish();
    }

    @Override
    public int version() {
        return values.version();
    }

    @Override
    public void begin(String name) {
        readScopes.add(name);
    }

    @Override
    public void begin(String name, int index) {
        begin(name);
    }

    @Override
    public void end() {
        leave(readScopes);
    }

    @Override
    public boolean getBoolean(String name) {
        expect(LayoutToken.BOOLEAN, name);
        return values.getBoolean(name);
    }

    @Override
    public int getInt(String name) {
        expect(LayoutToken.INT, name);
        return values.getInt(name);
    }

    @Override
    public long getLong(String name) {
        expect(LayoutToken.LONG, name);
        return values.getLong(name);
    }

    @Override
    public float getFloat(String name) {
        expect(LayoutToken.FLOAT, name);
        return values.getFloat(name);
    }

    @Override
    public double getDouble(String name) {
        expect(LayoutToken.DOUBLE, name);
        return values.getDouble(name);
    }

    @Override
    public String getString(String name) {
        expect(LayoutToken.STRING, name);
        return values.getString(name);
    }

    @Override
    public <E extends Enum<E>> @Nullable E getEnum(String name, Class<E> type) {
        expect(LayoutToken.CHOICE, name);
        if (values.getInt(name) == FieldWriter.NO_CHOICE) {
            return null;
        }
        try {
            return Enum.valueOf(type, savedLabel);
        } catch (IllegalArgumentException e) {
            throw new LayoutMismatchException(
                    "it has " + saved() + " with " + savedLabel + ", which " + type.getSimpleName() + " lacks");
        }
    }

    @Override
    public void getArray(String name, Object into, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, Array.getLength(into));
        values.getArray(name, into, offset, expectArray(LayoutToken.ofArray(into.getClass()), name, length));
    }

    /** Whether an array that was saved with a length may be read with a greater one. */
    public boolean mayGrow(int length) {
        return mayGrow.test(length);
    }

    /** Takes the scope that comes next, with all that is in it. */
    public SavedField readScope(String name) {
        if (!nextSaved(name) || savedType != LayoutToken.BEGIN) {
            throw new LayoutMismatchException(
                    "its fields were not written by generated code",
                    "Keep a load() that reads them if in.version() is older, and else calls Simulation.super.load(in)");
        }
        SavedField scope = takeSaved();
        Deque<SavedField> open = new ArrayDeque<>(List.of(scope));
        while (!open.isEmpty()) {
            readToken();
            if (savedType == LayoutToken.END) {
                open.pop();
            } else {
                SavedField field = takeSaved();
                open.element().children().add(field);
                if (savedType == LayoutToken.BEGIN) {
                    open.push(field);
                }
            }
        }
        return scope;
    }

    private SavedField takeSaved() {
        List<SavedField> children = savedType == LayoutToken.BEGIN ? new ArrayList<>() : List.of();
        SavedField field = new SavedField(savedType, savedName, savedLabel, values.copy(), children);
        int count = savedType == LayoutToken.STRING ? values.getInt(savedName) : savedType.isArray() ? savedLength : 1;
        values.skip(savedName, count, savedType.width);
        return field;
    }

    /** Scopes hold no values, so a {@code load} may leave them out. Where it opens them all, their names must agree. */
    private void expect(LayoutToken type, String name) {
        if (!nextSavedField()) {
            throw new LayoutMismatchException(
                    "it ends before " + describe(type, readScopes, name) + ", which load() reads");
        }
        boolean scopesDiffer = readScopes.size() == savedScopes.size() && !readScopes.equals(savedScopes);
        if (type != savedType || !name.equals(savedName) || scopesDiffer) {
            throw new LayoutMismatchException(
                    "it has " + saved() + " where load() reads " + describe(type, readScopes, name));
        }
    }

    /** Returns how many values were saved. The rest of a longer array stays as the game made it. */
    private int expectArray(LayoutToken type, String name, int length) {
        expect(type, name);
        if (length < savedLength || (length > savedLength && !mayGrow.test(savedLength))) {
            throw new LayoutMismatchException(
                    "it has " + saved() + " with " + savedLength + " values, and load() reads " + length);
        }
        return savedLength;
    }

    private boolean nextSavedField() {
        return nextSaved(null);
    }

    /** Goes on to the next field, or to the beginning of a wanted scope if that comes first. */
    private boolean nextSaved(@Nullable String scope) {
        while (layout.remaining() > 0) {
            readToken();
            if (savedName.equals(scope)) {
                return true;
            }
            switch (savedType) {
                case BEGIN -> savedScopes.add(savedName);
                case END -> leave(savedScopes);
                default -> {
                    return true;
                }
            }
        }
        return false;
    }

    private void readToken() {
        int token = layout.getInt("layout");
        savedType = TOKENS[token & ((1 << LayoutToken.KIND_BITS) - 1)];
        savedName = nameIn(token);
        savedLabel = savedType == LayoutToken.CHOICE ? nameIn(layout.getInt("layout")) : "";
        savedLength = savedType.isArray() ? layout.getInt("layout") : 0;
    }

    private String nameIn(int token) {
        int number = token >>> LayoutToken.KIND_BITS;
        if (number > names.size()) {
            throw new MalformedException("a layout that cannot be read");
        }
        if (number == names.size()) {
            names.add(layout.getString("layout"));
        }
        return names.get(number);
    }

    private String saved() {
        return describe(savedType, savedScopes, savedName);
    }

    private static String describe(LayoutToken type, List<String> scopes, String name) {
        String path = scopes.isEmpty() ? name : String.join(".", scopes) + "." + name;
        return "the " + type.description + " \"" + path + "\"";
    }

    private static void leave(List<String> scopes) {
        if (!scopes.isEmpty()) {
            scopes.remove(scopes.size() - 1);
        }
    }
}
