package dev.tactus.internal.codegen;

import com.squareup.javapoet.ClassName;
import com.squareup.javapoet.CodeBlock;
import com.squareup.javapoet.TypeName;
import java.util.Objects;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Says what the generated class may name in Java, and how it gets at the classes that it may not. */
final class Naming {
    final ClassName generated;

    private final Types types;
    private final Elements elements;
    private final PackageElement home;

    Naming(ProcessingEnvironment environment, TypeElement root) {
        types = environment.getTypeUtils();
        elements = environment.getElementUtils();
        home = elements.getPackageOf(root);
        String flat = String.join("_", ClassName.get(root).simpleNames()).replace('$', '_');
        generated = ClassName.get(home.getQualifiedName().toString(), flat + "_Shapes");
    }

    /** A class of the engine's, which the generated code builds on. */
    static ClassName engine(String simpleName) {
        return ClassName.get("dev.tactus.internal.graph", simpleName);
    }

    /** The class that declares a field or a method. */
    static TypeElement ownerOf(Element member) {
        return (TypeElement) Objects.requireNonNull(member.getEnclosingElement());
    }

    /** Whether a member or a class is visible, as well as all the classes around it. */
    boolean isVisible(Element element) {
        for (Element next = element;
                next != null && !(next instanceof PackageElement);
                next = next.getEnclosingElement()) {
            if (next.getModifiers().contains(Modifier.PRIVATE)
                    || !(next.getModifiers().contains(Modifier.PUBLIC)
                            || elements.getPackageOf(next).equals(home))) {
                return false;
            }
        }
        return true;
    }

    boolean isVisible(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        return erased instanceof ArrayType array
                ? isVisible(array.getComponentType())
                : erased.getKind().isPrimitive() || isVisible(types.asElement(erased));
    }

    TypeName erased(TypeMirror type) {
        return TypeName.get(types.erasure(type));
    }

    /** An expression for a type's {@code Class}. */
    CodeBlock classOf(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        if (isVisible(erased)) {
            return CodeBlock.of("$T.class", erased(erased));
        } else if (erased instanceof ArrayType array) {
            return CodeBlock.of("$L.arrayType()", classOf(array.getComponentType()));
        }
        String name =
                elements.getBinaryName((TypeElement) types.asElement(erased)).toString();
        return CodeBlock.of("$T.type($T.class, $S)", engine("Members"), generated, name);
    }
}
