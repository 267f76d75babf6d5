package dev.tactus.internal.codegen;

import com.squareup.javapoet.TypeName;
import dev.tactus.internal.codegen.StateModel.Composite;
import dev.tactus.internal.codegen.StateModel.Kind;
import dev.tactus.internal.codegen.StateModel.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Decides how the values of each declared type are saved, or throws {@link Unsupported}. */
final class ValueTypes {
    /** Ends the expansion of a class such as {@code Box<T>} with a field of {@code Box<List<T>>}. */
    private static final int MAX_TYPE_CHARS = 1000;

    private static final String SCALARS =
            "java\\.lang\\.(Boolean|Byte|Short|Character|Integer|Long|Float|Double|String)";

    /** The constant of {@code CollectionKind} for each type that a field may be declared as. */
    private static final Map<String, String> COLLECTIONS = Map.ofEntries(
            Map.entry("java.util.List", "ARRAY_LIST"),
            Map.entry("java.util.ArrayList", "ARRAY_LIST"),
            Map.entry("java.util.LinkedList", "LINKED_LIST"),
            Map.entry("java.util.Deque", "ARRAY_DEQUE"),
            Map.entry("java.util.ArrayDeque", "ARRAY_DEQUE"),
            Map.entry("java.util.LinkedHashSet", "LINKED_HASH_SET"),
            Map.entry("java.util.SortedSet", "TREE_SET"),
            Map.entry("java.util.NavigableSet", "TREE_SET"),
            Map.entry("java.util.TreeSet", "TREE_SET"),
            Map.entry("java.util.EnumSet", "ENUM_SET"),
            Map.entry("java.util.LinkedHashMap", "LINKED_HASH_MAP"),
            Map.entry("java.util.SortedMap", "TREE_MAP"),
            Map.entry("java.util.NavigableMap", "TREE_MAP"),
            Map.entry("java.util.TreeMap", "TREE_MAP"),
            Map.entry("java.util.EnumMap", "ENUM_MAP"));

    /** Every class and record met so far, in that order. */
    final List<Composite> classes = new ArrayList<>();

    private final Map<String, Composite> classesByType = new HashMap<>();
    private final Map<String, Value> values = new LinkedHashMap<>();
    private final Types types;
    private final TypeMirror object;
    private final TypeMirror comparable;
    private final Hierarchy hierarchy;
    private final TypeElement root;

    ValueTypes(ProcessingEnvironment environment, Hierarchy hierarchy, TypeElement root) {
        this.hierarchy = hierarchy;
        this.root = root;
        types = environment.getTypeUtils();
        object =
                environment.getElementUtils().getTypeElement("java.lang.Object").asType();
        comparable = types.erasure(environment
                .getElementUtils()
                .getTypeElement("java.lang.Comparable")
                .asType());
        classOf((DeclaredType) root.asType());
    }

    List<Value> values() {
        return List.copyOf(values.values());
    }

    Value of(TypeMirror type) {
        if (type.getKind().isPrimitive()) {
            return new Value("", Kind.PRIMITIVE, type, "", List.of(), List.of());
        }
        return switch (type.getKind()) {
            case WILDCARD -> {
                TypeMirror bound = ((WildcardType) type).getExtendsBound();
                yield of(bound == null ? object : bound);
            }
            case TYPEVAR -> of(types.erasure(((TypeVariable) type).getUpperBound()));
            case ARRAY, DECLARED -> {
                Value known = values.get(keyOf(type));
                yield known != null
                        ? known
                        : type instanceof DeclaredType declared ? ofDeclared(declared) : ofArray((ArrayType) type);
            }
            default -> throw new Unsupported("its type " + type + " is unknown. Fix the other errors first");
        };
    }

    private Value ofArray(ArrayType type) {
        Value element = of(type.getComponentType());
        return add(Kind.ARRAY, type, "", element.kind() == Kind.PRIMITIVE ? List.of() : List.of(element), List.of());
    }

    private Value ofDeclared(DeclaredType type) {
        TypeElement element = (TypeElement) type.asElement();
        String name = element.getQualifiedName().toString();
        String collection = COLLECTIONS.get(name);
        if (collection != null) {
            return ofCollection(type, collection);
        } else if (name.matches(SCALARS)) {
            String variant = element.getSimpleName().toString().toUpperCase(Locale.ROOT);
            return add(Kind.SCALAR, type, variant, List.of(), List.of());
        } else if (element.getKind() == ElementKind.ENUM) {
            checkConstant(element);
            return add(Kind.ENUM, type, "", List.of(), List.of());
        }
        Unsupported.checkLibraryClass(name);
        return ofHierarchy(type);
    }

    private Value ofCollection(DeclaredType type, String variant) {
        if (type.getTypeArguments().isEmpty()) {
            throw new Unsupported("it could hold anything. Give " + simpleName(type) + " its type arguments");
        }
        List<Value> parts = type.getTypeArguments().stream().map(this::of).toList();
        TypeMirror key = parts.get(0).type();
        if (variant.startsWith("TREE") && !types.isAssignable(types.erasure(key), comparable)) {
            throw new Unsupported("a Comparator cannot be saved. Make " + simpleName(key) + " Comparable");
        }
        return add(Kind.COLLECTION, type, variant, parts, List.of());
    }

    private Value ofHierarchy(DeclaredType type) {
        List<DeclaredType> instances = hierarchy.instancesOf(type, root);
        if (instances.isEmpty()) {
            throw new Unsupported("no class that is a " + simpleName(type)
                    + " was found. A lambda or an anonymous class cannot be saved: write a record, a class or an enum");
        }
        List<Value> enums = new ArrayList<>();
        List<Composite> composites = new ArrayList<>();
        Map<Integer, DeclaredType> byCode = new HashMap<>();
        for (DeclaredType instance : instances) {
            DeclaredType other = byCode.put(simpleName(instance).hashCode() & Integer.MAX_VALUE, instance);
            if (other != null) {
                throw new Unsupported("saves tell classes apart by their simple names, and cannot do so for " + other
                        + " and " + instance + ". Rename one");
            }
            if (instance.asElement().getKind() == ElementKind.ENUM) {
                enums.add(of(instance));
            } else {
                composites.add(classOf(instance));
            }
        }
        boolean onlyEntities = enums.isEmpty() && composites.stream().noneMatch(Composite::isRecord);
        return add(onlyEntities ? Kind.REFERENCE : Kind.CHOICE, type, "", enums, composites);
    }

    private Composite classOf(DeclaredType type) {
        return classesByType.computeIfAbsent(keyOf(type), key -> {
            Composite added = new Composite(simpleName(type) + "Shape" + classes.size(), type);
            classes.add(added);
            return added;
        });
    }

    private void checkConstant(TypeElement enumType) {
        for (Element field : ElementFilter.fieldsIn(enumType.getEnclosedElements())) {
            if (field.getModifiers().stream()
                    .noneMatch(List.of(Modifier.FINAL, Modifier.STATIC, Modifier.TRANSIENT)::contains)) {
                throw new Unsupported("all simulations in a JVM share the field " + enumType.getSimpleName() + "."
                        + field.getSimpleName() + ". Make that final");
            }
        }
    }

    private Value add(Kind kind, TypeMirror type, String variant, List<Value> parts, List<Composite> composites) {
        Value value = new Value(kind + "_" + values.size(), kind, type, variant, parts, composites);
        values.put(keyOf(type), value);
        return value;
    }

    /** The type as text, without annotations such as {@code @Nullable}. */
    private static String keyOf(TypeMirror type) {
        String key = TypeName.get(type).toString();
        if (key.length() > MAX_TYPE_CHARS) {
            throw new Unsupported("its type arguments nest without end. Give it a type that does not grow");
        }
        return key;
    }

    private String simpleName(TypeMirror type) {
        Element element = types.asElement(type);
        return element == null ? type.toString() : element.getSimpleName().toString();
    }
}
