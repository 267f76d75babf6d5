package dev.tactus.api;

import dev.tactus.config.Setting;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes all that a game can see of a type as lines, so that a change which could break a game takes a line away. */
final class ApiListing {
    private static final int SHOWN_MODIFIERS = Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL;

    private ApiListing() {}

    /** Whether code outside the package can name the type. */
    static boolean isVisible(Class<?> type) {
        Class<?> outer = type.getDeclaringClass();
        return isVisible(type.getModifiers()) && (outer == null || isVisible(outer));
    }

    /** If games implement the type, one line has all its abstract methods, since one more would break them. */
    static List<String> of(Class<?> type, boolean gamesImplement) {
        Stream<String> parents = Stream.concat(
                        Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> !type.isEnum() && parent != Object.class)
                .map(parent -> "extends " + parent.getTypeName());
        Stream<String> members = Stream.of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .<Member>flatMap(Stream::of)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> !(type.isEnum() && member.getName().matches("values|valueOf")))
                .map(member -> member instanceof Field field ? describe(field) : describe((Executable) member));
        Stream<String> duties = gamesImplement ? Stream.of("games implement " + abstractMethods(type)) : Stream.of();
        return Stream.of(Stream.of("is " + kind(type) + variables(type.getTypeParameters())), parents, duties, members)
                .flatMap(lines -> lines)
                .map(line -> type.getName() + ": " + line.replaceAll("java\\.lang\\.(?=[A-Z])", ""))
                .sorted()
                .toList();
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    private static String kind(Class<?> type) {
        if (type.isInterface()) {
            return "interface";
        } else if (type.isEnum()) {
            return "enum";
        }
        return modifiers(type.getModifiers()) + (Modifier.isAbstract(type.getModifiers()) ? "abstract class" : "class");
    }

    private static List<String> abstractMethods(Class<?> type) {
        return Stream.of(type.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .map(Method::getName)
                .sorted()
                .toList();
    }

    private static String describe(Field field) {
        if (field.isEnumConstant()) {
            return field.getName();
        }
        return field.getName() + " -> " + modifiers(field.getModifiers())
                + field.getGenericType().getTypeName() + value(field);
    }

    /** A number is compiled into the game, and a key is written in its files. */
    private static String value(Field field) {
        try {
            Object value = Modifier.isStatic(field.getModifiers()) ? field.get(null) : null;
            if (value instanceof Setting<?> setting) {
                return " = \"" + setting.key() + "\"";
            }
            return value instanceof String ? " = \"" + value + "\"" : value instanceof Number ? " = " + value : "";
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static String describe(Executable call) {
        String parameters = names(call.getGenericParameterTypes(), ", ");
        String signature = variables(call.getTypeParameters()) + "("
                + (call.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")";
        String thrown = call.getExceptionTypes().length == 0 ? "" : " throws " + names(call.getExceptionTypes(), ", ");
        if (call instanceof Method method) {
            return method.getName() + signature + " -> " + modifiers(method.getModifiers())
                    + method.getGenericReturnType().getTypeName()
                    + (method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class) ? " or null" : "")
                    + thrown;
        }
        return modifiers(call.getModifiers()) + "new" + signature + thrown;
    }

    private static String modifiers(int all) {
        return (all & SHOWN_MODIFIERS) == 0 ? "" : Modifier.toString(all & SHOWN_MODIFIERS) + " ";
    }

    private static String variables(TypeVariable<?>[] variables) {
        String all = Stream.of(variables)
                .map(variable -> variable.getName()
                        + (Objects.equals(variable.getBounds()[0], Object.class)
                                ? ""
                                : " extends " + names(variable.getBounds(), " & ")))
                .collect(Collectors.joining(", "));
        return all.isEmpty() ? "" : "<" + all + ">";
    }

    private static String names(Type[] types, String between) {
        return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(between));
    }
}
