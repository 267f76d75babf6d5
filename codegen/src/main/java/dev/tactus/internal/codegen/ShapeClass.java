package dev.tactus.internal.codegen;

import static dev.tactus.internal.codegen.Naming.engine;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.CodeBlock;
import com.squareup.javapoet.MethodSpec;
import com.squareup.javapoet.TypeName;
import com.squareup.javapoet.TypeSpec;
import dev.tactus.internal.codegen.StateModel.Composite;
import dev.tactus.internal.codegen.StateModel.Field;
import dev.tactus.internal.codegen.StateModel.Kind;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/**
 * Writes the code that saves, loads and copies the fields of one class or record. It names a field directly where Java
 * lets it, and goes through a method handle otherwise. Every value that is not primitive has the type {@code Object}.
 */
final class ShapeClass {
    private static final ClassName MEMBERS = engine("Members");
    private static final ClassName WRITER = ClassName.get("dev.tactus.internal.state", "BinaryWriter");

    /** So many longs are the most that the writer gives space for at once. */
    private static final int MAX_CLAIMED_FIELDS = 128;

    private final Naming naming;
    private final Composite composite;
    private final boolean isRoot;
    private final CodeBlock type;
    private final Map<String, CodeBlock> handles = new LinkedHashMap<>();
    private boolean methodUsesHandles;

    ShapeClass(Naming naming, Composite composite, boolean isRoot) {
        this.naming = naming;
        this.composite = composite;
        this.isRoot = isRoot;
        type = naming.classOf(composite.type);
    }

    TypeSpec build() {
        TypeSpec.Builder shape = TypeSpec.classBuilder(composite.name)
                .addModifiers(Modifier.STATIC, Modifier.FINAL)
                .superclass(engine(composite.isRecord() ? "RecordShape" : "ClassShape"))
                .addMethod(save());
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
        if (composite.isRecord()) {
            constructor.addStatement("super($L, $L)", type, composite.fields.size());
            shape.addMethod(loadRecord());
            if (composite.fields.stream().anyMatch(ShapeClass::canChange)) {
                shape.addMethod(copyRecord());
            }
        } else {
            constructor.addStatement(
                    "super($L, $L, $L, $L)",
                    type,
                    composite.fields.size(),
                    composite.constants,
                    !composite.afterLoad.isEmpty());
            shape.addMethod(saveRun())
                    .addMethod(loadEntity())
                    .addMethod(copyRun())
                    .addMethod(afterLoad());
        }
        handles.forEach(
                (name, handle) -> shape.addField(ShapesFile.constant(ClassName.get(MethodHandle.class), name, handle)));
        return shape.addMethod(constructor.build()).build();
    }

    private MethodSpec save() {
        CodeBlock.Builder body = CodeBlock.builder();
        for (Field field : composite.fields) {
            body.addStatement(
                    isPrimitive(field)
                            ? CodeBlock.of("out.put$L($S, $L)", suffix(field), field.name(), get(field, "object"))
                            : saveValue(field));
        }
        return method("save", body)
                .addParameter(Object.class, "object")
                .addParameter(WRITER.peerClass("FieldWriter"), "out")
                .addParameter(engine("GraphWriter"), "graph")
                .build();
    }

    /** Writes the same bytes as {@link #save}. Neighbouring fields of a fixed width share one check for space. */
    private MethodSpec saveRun() {
        CodeBlock.Builder body = beginRun("graph", "object");
        List<Field> neighbours = new ArrayList<>();
        for (Field field : composite.fields) {
            if (widthOf(field) == 0 || neighbours.size() == MAX_CLAIMED_FIELDS) {
                body.add(saveTogether(neighbours));
                neighbours.clear();
            }
            if (widthOf(field) == 0) {
                body.addStatement(saveValue(field));
            } else {
                neighbours.add(field);
            }
        }
        body.add(saveTogether(neighbours)).endControlFlow().addStatement("return number");
        return method("saveRun", body)
                .returns(int.class)
                .addParameter(int.class, "number")
                .addParameter(WRITER, "out")
                .addParameter(engine("GraphWriter"), "graph")
                .build();
    }

    private CodeBlock.Builder beginRun(String walk, String entity) {
        long references = composite.fields.stream()
                .filter(field -> field.value().kind() == Kind.REFERENCE)
                .count();
        CodeBlock.Builder body = CodeBlock.builder()
                .addStatement("int end = $L.endOfRun(number)", walk)
                .addStatement("$T[] entities = $L.entities()", Object.class, walk);
        if (references > 0) {
            body.addStatement("int known = $L.known()", walk)
                    .addStatement("int hint = $L.claimHints($L * (end - number))", walk, references)
                    .addStatement("int[] hints = $L.hints()", walk);
        }
        return body.beginControlFlow("for (; number < end; number++)")
                .addStatement("$T $L = entities[number]", Object.class, entity);
    }

    /** Looks a reference up, with the variables that {@link #beginRun} declares. */
    private static CodeBlock codeOf(String walk, CodeBlock entity, Field field) {
        return CodeBlock.of(
                "$1L.isNumberOf($2L, hints[hint], entities, known) ? hints[hint++] : $1L.resolve($2L, $3L, hint++)",
                walk,
                entity,
                field.value().name());
    }

    private CodeBlock saveTogether(List<Field> fields) {
        if (fields.isEmpty()) {
            return CodeBlock.of("");
        }
        CodeBlock.Builder block = CodeBlock.builder()
                .add("{\n$>")
                .addStatement(
                        "int at = out.claim($L)",
                        fields.stream().mapToInt(ShapeClass::widthOf).sum())
                .addStatement("byte[] bytes = out.array()");
        int offset = 0;
        for (Field field : fields) {
            CodeBlock value = get(field, "object");
            String kind = "Int";
            if (field.value().kind() == Kind.REFERENCE) {
                value = codeOf("graph", value, field);
            } else if (field.value().kind() == Kind.ENUM) {
                kind = "Enum";
                value = CodeBlock.of("($T) $L", Enum.class, value);
            } else if (!suffix(field).matches("Byte|Short|Char")) {
                kind = suffix(field);
            }
            block.addStatement("out.set$L(bytes, at + $L, $L)", kind, offset, value);
            offset += widthOf(field);
        }
        return block.add("$<}\n").build();
    }

    private CodeBlock saveValue(Field field) {
        return CodeBlock.of("$L.save(graph, $S, $L)", field.value().name(), field.name(), get(field, "object"));
    }

    private MethodSpec loadEntity() {
        CodeBlock.Builder body = CodeBlock.builder();
        for (Field field : composite.fields) {
            CodeBlock value = read(field);
            if (isRoot && field.value().kind() == Kind.ARRAY && isFinal(field)) {
                value = CodeBlock.of("in.grown($L, $L)", value, get(field, "object"));
            }
            body.beginControlFlow("if ($L)", find(field)).addStatement(set(field, "object", value));
            if (!composite.hasPlainConstructor && !isRoot) {
                body.nextControlFlow("else").addStatement("setDefault(object, $S)", field.name());
            }
            body.endControlFlow();
        }
        return method("load", body)
                .addParameter(Object.class, "object")
                .addParameter(engine("GraphReader"), "in")
                .build();
    }

    /** A reference is stored only if it changed, since the garbage collector makes that store costly. */
    private MethodSpec copyRun() {
        CodeBlock.Builder body =
                beginRun("copier", "source").addStatement("$T target = copier.copyOf(number)", Object.class);
        for (Field field : composite.fields) {
            if (isPrimitive(field)) {
                body.addStatement(set(field, "target", get(field, "source")));
            } else {
                body.addStatement("$T $L = $L", Object.class, local(field), copy(field))
                        .beginControlFlow("if ($L != $L)", get(field, "target"), local(field))
                        .addStatement(set(field, "target", local(field)))
                        .endControlFlow();
            }
        }
        body.endControlFlow().addStatement("return number");
        return method("copyRun", body)
                .returns(int.class)
                .addParameter(int.class, "number")
                .addParameter(engine("GraphCopier"), "copier")
                .build();
    }

    private MethodSpec afterLoad() {
        CodeBlock.Builder body = CodeBlock.builder();
        for (ExecutableElement hook : composite.afterLoad) {
            body.addStatement("$L.invokeExact(object)", handle("AFTER_LOAD_" + handles.size(), lookUp("method", hook)));
        }
        return method("afterLoad", body).addParameter(Object.class, "object").build();
    }

    private MethodSpec loadRecord() {
        CodeBlock.Builder body = CodeBlock.builder();
        for (Field field : composite.fields) {
            TypeName own = typeOf(field);
            CodeBlock blank = !isPrimitive(field)
                    ? CodeBlock.of("$L.blank()", field.value().name())
                    : own.equals(TypeName.BOOLEAN) ? CodeBlock.of("false") : CodeBlock.of("($T) 0", own);
            body.addStatement(
                    "$T $L = $L ? $L : ($T) defaultOf($S, $L)",
                    own,
                    local(field),
                    find(field),
                    read(field),
                    own,
                    field.name(),
                    blank);
        }
        return method("load", body.addStatement("return $L", construct()))
                .returns(Object.class)
                .addParameter(engine("GraphReader"), "in")
                .build();
    }

    private MethodSpec copyRecord() {
        CodeBlock.Builder body = CodeBlock.builder();
        List<CodeBlock> same = new ArrayList<>(List.of(CodeBlock.of("last != null")));
        for (Field field : composite.fields) {
            TypeName own = typeOf(field);
            body.addStatement("$T $L = $L", own, local(field), isPrimitive(field) ? get(field, "source") : copy(field));
            same.add(
                    isPrimitive(field)
                            ? CodeBlock.of("$T.compare($L, $L) == 0", own.box(), get(field, "last"), local(field))
                            : CodeBlock.of("$L == $L", get(field, "last"), local(field)));
        }
        body.addStatement("$T last = copier.lastRecord(this)", Object.class)
                .addStatement("return copier.keep($L ? last : $L)", CodeBlock.join(same, "$W&& "), construct());
        return method("copy", body)
                .returns(Object.class)
                .addParameter(Object.class, "source")
                .addParameter(engine("GraphCopier"), "copier")
                .build();
    }

    private MethodSpec.Builder method(String name, CodeBlock.Builder body) {
        MethodSpec.Builder method =
                MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
        if (!methodUsesHandles) {
            return method.addCode(body.build());
        }
        methodUsesHandles = false;
        return method.beginControlFlow("try")
                .addCode(body.build())
                .nextControlFlow("catch ($T thrown)", Throwable.class)
                .addStatement("throw $T.rethrow(thrown)", MEMBERS)
                .endControlFlow();
    }

    private CodeBlock get(Field field, String object) {
        if (isVisible(field)) {
            return member(field, object);
        }
        String getter = handle("GET_" + field.name(), lookUp("getter", field.element()));
        return CodeBlock.of("($T) $L.invokeExact($L)", typeOf(field), getter, object);
    }

    private CodeBlock set(Field field, String object, CodeBlock value) {
        if (isVisible(field) && !isFinal(field)) {
            return isPrimitive(field)
                    ? CodeBlock.of("$L = $L", member(field, object), value)
                    : CodeBlock.of(
                            "$L = ($T) $L",
                            member(field, object),
                            naming.erased(field.element().asType()),
                            value);
        }
        String setter = handle("SET_" + field.name(), lookUp("setter", field.element()));
        return CodeBlock.of("$L.invokeExact($L, $L)", setter, object, value);
    }

    private CodeBlock member(Field field, String object) {
        Element owner = Naming.ownerOf(field.element());
        return CodeBlock.of("(($T) $L).$L", naming.erased(owner.asType()), object, field.name());
    }

    private CodeBlock construct() {
        return CodeBlock.of(
                "($T) $L.invokeExact($L)",
                Object.class,
                handle("MAKE", CodeBlock.of("$T.recordMaker($L)", MEMBERS, type)),
                composite.fields.stream().map(ShapeClass::local).collect(CodeBlock.joining(", ")));
    }

    private CodeBlock copy(Field field) {
        String type = field.value().name();
        return field.value().kind() == Kind.REFERENCE && !composite.isRecord()
                ? CodeBlock.of("copier.copyOf($L)", codeOf("copier", get(field, "source"), field))
                : CodeBlock.of("$L.copy(copier, $L)", type, get(field, "source"));
    }

    /** It names the declaring class, since a subclass may have another member of that name. */
    private CodeBlock lookUp(String finder, Element member) {
        CodeBlock owner = naming.classOf(Naming.ownerOf(member).asType());
        return CodeBlock.of("$T.$L($L, $S)", MEMBERS, finder, owner, member.getSimpleName());
    }

    private String handle(String name, CodeBlock lookup) {
        methodUsesHandles = true;
        handles.putIfAbsent(name, lookup);
        return name;
    }

    private boolean isVisible(Field field) {
        return naming.isVisible(field.element())
                && naming.isVisible(field.element().asType());
    }

    private static CodeBlock find(Field field) {
        return field.names().stream()
                .map(name -> CodeBlock.of("in.find($S)", name))
                .collect(CodeBlock.joining(" || "));
    }

    private static CodeBlock read(Field field) {
        return isPrimitive(field)
                ? CodeBlock.of("in.get$L()", suffix(field))
                : CodeBlock.of("$L.load(in)", field.value().name());
    }

    private static CodeBlock local(Field field) {
        return CodeBlock.of("$LValue", field.name());
    }

    private static boolean canChange(Field field) {
        return field.value()
                .contains(part -> part.isReference() || part.kind() == Kind.ARRAY || part.kind() == Kind.COLLECTION);
    }

    /** The field's bytes in a snapshot, or 0 if they vary. */
    private static int widthOf(Field field) {
        if (isPrimitive(field)) {
            TypeKind kind = field.value().type().getKind();
            return kind == TypeKind.BOOLEAN
                    ? 1
                    : kind == TypeKind.LONG || kind == TypeKind.DOUBLE ? Long.BYTES : Integer.BYTES;
        }
        return field.value().kind() == Kind.ENUM || field.value().kind() == Kind.REFERENCE ? Integer.BYTES : 0;
    }

    private static TypeName typeOf(Field field) {
        return isPrimitive(field) ? TypeName.get(field.value().type()) : TypeName.OBJECT;
    }

    private static String suffix(Field field) {
        TypeKind kind = field.value().type().getKind();
        return kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private static boolean isPrimitive(Field field) {
        return field.value().kind() == Kind.PRIMITIVE;
    }

    private static boolean isFinal(Field field) {
        return field.element().getModifiers().contains(Modifier.FINAL);
    }
}
