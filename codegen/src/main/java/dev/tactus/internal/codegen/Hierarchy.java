package dev.tactus.internal.codegen;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Finds the classes that a field of some type can hold. */
final class Hierarchy {
    private final Types types;
    private final Elements elements;
    private final Set<TypeElement> compiled = new LinkedHashSet<>();

    Hierarchy(ProcessingEnvironment environment, Collection<? extends Element> roots) {
        types = environment.getTypeUtils();
        elements = environment.getElementUtils();
        addWithNested(roots, compiled);
    }

    /** Whether a class is among the sources that are being compiled, and so is the game's to change. */
    boolean isCompiled(TypeElement type) {
        return compiled.contains(type);
    }

    /** The classes among the sources that are being compiled. */
    Set<TypeElement> compiled() {
        return compiled;
    }

    /**
     * The classes, records and enums that can be instances of a type, by name. Those of an open type are sought among
     * the sources, and in its own package and the simulation's, which an incremental build may not be compiling.
     */
    List<DeclaredType> instancesOf(DeclaredType declared, TypeElement root) {
        TypeElement base = (TypeElement) declared.asElement();
        Set<TypeElement> candidates = new LinkedHashSet<>();
        if (!addPermitted(base, candidates)) {
            candidates.addAll(compiled);
            addWithNested(elements.getPackageOf(base).getEnclosedElements(), candidates);
            addWithNested(elements.getPackageOf(root).getEnclosedElements(), candidates);
        }
        List<DeclaredType> instances = new ArrayList<>();
        for (TypeElement candidate : candidates) {
            boolean isConcrete = candidate.getKind() == ElementKind.ENUM
                    || !candidate.getModifiers().contains(Modifier.ABSTRACT);
            if (isConcrete && types.isSubtype(types.erasure(candidate.asType()), types.erasure(declared))) {
                if (!candidate.getTypeParameters().isEmpty()) {
                    instances.add(withArgumentsOf(declared, candidate));
                } else if (types.isAssignable(candidate.asType(), declared)) {
                    instances.add((DeclaredType) candidate.asType());
                }
            }
        }
        instances.sort(Comparator.comparing(type -> type.asElement().toString()));
        return instances;
    }

    /** Adds a type and all that it permits, and returns whether nothing else can extend it. */
    private boolean addPermitted(TypeElement type, Set<TypeElement> found) {
        found.add(type);
        if (type.getKind() == ElementKind.ENUM || type.getModifiers().contains(Modifier.FINAL)) {
            return true;
        }
        boolean isClosed = type.getModifiers().contains(Modifier.SEALED);
        for (TypeMirror permitted : type.getPermittedSubclasses()) {
            isClosed &= addPermitted((TypeElement) types.asElement(permitted), found);
        }
        return isClosed;
    }

    /** For {@code Option<Unit>} and {@code Some<T> implements Option<T>}, this is {@code Some<Unit>}. */
    private DeclaredType withArgumentsOf(DeclaredType declared, TypeElement subclass) {
        List<? extends TypeMirror> passed = supertype(subclass.asType(), declared.asElement())
                .map(DeclaredType::getTypeArguments)
                .orElse(List.of());
        List<? extends TypeMirror> given = declared.getTypeArguments();
        TypeMirror[] arguments = subclass.getTypeParameters().stream()
                .map(parameter -> {
                    for (int i = 0; i < Math.min(passed.size(), given.size()); i++) {
                        if (parameter.equals(types.asElement(passed.get(i)))) {
                            return given.get(i);
                        }
                    }
                    return parameter.asType();
                })
                .toArray(TypeMirror[]::new);
        return types.getDeclaredType(subclass, arguments);
    }

    private Optional<DeclaredType> supertype(TypeMirror type, Element wanted) {
        return wanted.equals(types.asElement(type))
                ? Optional.of((DeclaredType) type)
                : types.directSupertypes(type).stream()
                        .flatMap(parent -> supertype(parent, wanted).stream())
                        .findFirst();
    }

    private static void addWithNested(Collection<? extends Element> members, Set<TypeElement> found) {
        for (TypeElement type : ElementFilter.typesIn(members)) {
            if (found.add(type)) {
                addWithNested(type.getEnclosedElements(), found);
            }
        }
    }
}
