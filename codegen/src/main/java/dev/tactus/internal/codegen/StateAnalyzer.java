package dev.tactus.internal.codegen;

import dev.tactus.internal.codegen.StateModel.Composite;
import dev.tactus.internal.codegen.StateModel.Field;
import dev.tactus.internal.codegen.StateModel.Kind;
import dev.tactus.internal.codegen.StateModel.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;

/** Follows the fields of a {@code @State} class to all that they can hold, and reports what cannot be state. */
final class StateAnalyzer {
    private final ProcessingEnvironment environment;
    private final Types types;
    private final Hierarchy hierarchy;
    private final TypeElement root;
    private final ValueTypes values;
    private final Set<String> reported = new HashSet<>();

    StateAnalyzer(ProcessingEnvironment environment, Hierarchy hierarchy, TypeElement root) {
        this.environment = environment;
        this.hierarchy = hierarchy;
        this.root = root;
        types = environment.getTypeUtils();
        values = new ValueTypes(environment, hierarchy, root);
    }

    /** The model, or nothing if there were errors. */
    Optional<StateModel> analyze() {
        TypeElement simulation = environment.getElementUtils().getTypeElement("dev.tactus.game.Simulation");
        if (root.getKind() != ElementKind.CLASS
                || root.getModifiers().contains(Modifier.ABSTRACT)
                || !types.isAssignable(root.asType(), simulation.asType())) {
            error(
                    root,
                    "@State belongs on a class that implements Simulation, and is neither abstract nor a record."
                            + " The classes that its fields lead to need no annotation");
            return Optional.empty();
        }
        for (int i = 0; i < values.classes.size(); i++) {
            addMembers(values.classes.get(i));
        }
        checkConstants();
        return reported.isEmpty() ? Optional.of(new StateModel(values.classes, values.values())) : Optional.empty();
    }

    private void addMembers(Composite composite) {
        TypeElement element = composite.element;
        composite.hasPlainConstructor = ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                .anyMatch(constructor -> constructor.getParameters().isEmpty());
        for (TypeElement owner : lineageOf(element)) {
            if (owner.getNestingKind() == NestingKind.MEMBER
                    && !owner.getModifiers().contains(Modifier.STATIC)) {
                refuse(owner, "an inner class has a hidden reference to its outer object. Make it static");
            }
            for (VariableElement field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
                if (field.getModifiers().contains(Modifier.STATIC)) {
                    checkStatic(owner, field);
                } else if (field.getModifiers().contains(Modifier.TRANSIENT)) {
                    checkTransient(composite, field);
                } else if (field.getConstantValue() == null) {
                    addField(composite, field);
                } else {
                    composite.constants++;
                }
            }
            ElementFilter.methodsIn(owner.getEnclosedElements()).forEach(method -> addMethod(composite, method));
        }
    }

    /** A class and its superclasses, the topmost first. */
    private Deque<TypeElement> lineageOf(TypeElement element) {
        Deque<TypeElement> lineage = new ArrayDeque<>();
        for (Element next = element; next instanceof TypeElement type; next = types.asElement(type.getSuperclass())) {
            String name = type.getQualifiedName().toString();
            if (!Unsupported.isOfJdk(name)) {
                lineage.push(type);
            } else if (!name.matches("java\\.lang\\.(Object|Record)")) {
                refuse(element, "it extends " + name + ", whose fields differ between JDKs. Hold that in a field");
                break;
            }
        }
        return lineage;
    }

    private void addField(Composite composite, VariableElement field) {
        List<String> names = new ArrayList<>();
        annotation(field, "RenamedFrom").stream()
                .flatMap(renamed -> renamed.getElementValues().values().stream())
                .flatMap(value -> value.getValue() instanceof List<?> list ? list.stream() : List.of(value).stream())
                .forEach(name -> names.add(0, String.valueOf(((AnnotationValue) name).getValue())));
        names.add(0, field.getSimpleName().toString());
        if (composite.fields.stream().flatMap(other -> other.names().stream()).anyMatch(names::contains)) {
            refuse(
                    field,
                    "saves find fields by name, and another field of " + composite.element.getSimpleName()
                            + " has, or had, the same one. Rename one");
        }
        try {
            composite.fields.add(new Field(field, values.of(types.asMemberOf(composite.type, field)), names));
        } catch (Unsupported e) {
            refuse(field, e.getMessage() + (composite.isRecord() ? "" : ". If it is no state, mark it transient"));
        }
    }

    private void checkStatic(TypeElement owner, VariableElement field) {
        if (!hierarchy.isCompiled(owner) || field.getModifiers().contains(Modifier.TRANSIENT)) {
            return;
        }
        if (!field.getModifiers().contains(Modifier.FINAL)) {
            refuse(
                    field,
                    "all simulations in a JVM share a static field. Make it a field of " + root.getSimpleName()
                            + ", or final. If no step reads it, mark it transient");
        }
    }

    /** Refuses an entity that is a constant, in whichever class that stands. */
    private void checkConstants() {
        Set<Element> entityTypes = new HashSet<>();
        for (Value value : values.values()) {
            if (value.kind() == Kind.REFERENCE) {
                entityTypes.add(types.asElement(value.type()));
            }
            value.classes().stream().filter(each -> !each.isRecord()).forEach(each -> entityTypes.add(each.element));
        }
        for (TypeElement owner : hierarchy.compiled()) {
            for (VariableElement field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
                Set<Modifier> modifiers = field.getModifiers();
                if (modifiers.containsAll(List.of(Modifier.STATIC, Modifier.FINAL))
                        && !modifiers.contains(Modifier.TRANSIENT)) {
                    heldBy(field.asType())
                            .filter(entityTypes::contains)
                            .findFirst()
                            .ifPresent(entity -> refuse(
                                    field,
                                    "a load makes new objects, which are no longer == to this constant. Make "
                                            + entity.getSimpleName() + " an enum or a record. If no state refers to"
                                            + " it, mark it transient"));
                }
            }
        }
    }

    /** The class of a value, or those of the elements of an array or collection. */
    private Stream<Element> heldBy(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return heldBy(array.getComponentType());
        }
        if (!(type instanceof DeclaredType declared)) {
            return Stream.empty();
        }
        return declared.asElement().toString().matches("java\\.util\\.\\w*(List|Set|Map|Deque|Collection)")
                ? declared.getTypeArguments().stream().flatMap(this::heldBy)
                : Stream.of(declared.asElement());
    }

    private void checkTransient(Composite composite, VariableElement field) {
        if (!composite.hasPlainConstructor && !composite.element.equals(root)) {
            refuse(
                    composite.element,
                    "after a load, nothing would initialise its transient field " + field.getSimpleName()
                            + ". Add a constructor without parameters, which may be private");
        }
    }

    private void addMethod(Composite composite, ExecutableElement method) {
        String name = method.getSimpleName().toString();
        if (name.equals("writeObject") && !hierarchy.isCompiled(composite.element)) {
            refuse(
                    composite.element,
                    "its fields do not describe it, as it has a writeObject. Use a class of your own");
        }
        if (annotation(method, "AfterLoad").isEmpty()) {
            return;
        }
        if (composite.isRecord()
                || method.getModifiers().contains(Modifier.STATIC)
                || !method.getParameters().isEmpty()) {
            error(method, "@AfterLoad belongs on a method of a class that is not static and has no parameters");
        } else if (composite.afterLoad.stream()
                .noneMatch(above -> environment.getElementUtils().overrides(method, above, composite.element))) {
            composite.afterLoad.add(method);
        }
    }

    private static Optional<AnnotationMirror> annotation(Element element, String simpleName) {
        return element.getAnnotationMirrors().stream()
                .filter(mirror -> mirror.getAnnotationType().toString().equals("dev.tactus.game." + simpleName))
                .<AnnotationMirror>map(mirror -> mirror)
                .findAny();
    }

    private void refuse(Element element, String reason) {
        String owner =
                element instanceof TypeElement ? "" : Naming.ownerOf(element).getSimpleName() + ".";
        error(
                element,
                owner + element.getSimpleName() + " cannot be in the state of " + root.getSimpleName() + ": " + reason);
    }

    /** An error in a library's class is shown at the simulation, since the compiler has no line for it. */
    private void error(Element element, String message) {
        TypeElement type = element instanceof TypeElement own ? own : Naming.ownerOf(element);
        if (reported.add(message)) {
            environment
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, message + ".", hierarchy.isCompiled(type) ? element : root);
        }
    }
}
