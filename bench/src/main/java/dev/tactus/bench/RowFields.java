package dev.tactus.bench;

import dev.tactus.bench.harness.RowProblems;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads and builds any benchmark's row by reflection, so that medians and reports work for every benchmark. */
public final class RowFields {
    private RowFields() {}

    /** The components that are not null, by name and in order. */
    public static Map<String, Object> fields(Record row) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (RecordComponent component : row.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                Object value = accessor.invoke(row);
                if (value != null) {
                    fields.put(component.getName(), value);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot read " + component, e);
            }
        }
        return fields;
    }

    /** The same row with one more problem. */
    public static <R extends Record & BenchResult> R invalid(R row, String problem) {
        Map<String, Object> fields = fields(row);
        fields.put("valid", false);
        fields.put("problem", RowProblems.all(row.problem(), problem));
        return like(row, fields);
    }

    /** Builds a row of the same class as {@code model}. Components that are missing from {@code fields} are null. */
    @SuppressWarnings("unchecked") // It is made by the constructor of an R's own class.
    static <R extends Record> R like(R model, Map<String, Object> fields) {
        RecordComponent[] components = model.getClass().getRecordComponents();
        try {
            Constructor<? extends Record> constructor = model.getClass()
                    .getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return (R) constructor.newInstance(Arrays.stream(components)
                    .map(component -> fields.get(component.getName()))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + model.getClass(), e);
        }
    }
}
