package dev.tactus.internal.codegen;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.tools.StandardLocation;

/**
 * The rules that make ProGuard and R8 leave one state's classes whole. Their names and fields are in every save and
 * hash, and are reached by reflection. The engine's own rules cover enums and interfaces.
 */
final class KeepRules {
    private final ProcessingEnvironment environment;
    private final TypeElement root;
    private final Set<String> rules = new TreeSet<>();

    KeepRules(ProcessingEnvironment environment, StateModel model) {
        this.environment = environment;
        root = model.classes().get(0).element;
        rules.add("-keep class " + new Naming(environment, root).generated.reflectionName() + " { static <fields>; }");
        model.classes().forEach(composite -> keepWithSuperclasses(composite.element));
        for (StateModel.Value value : model.values()) {
            if (value.type() instanceof DeclaredType declared) {
                keepName(declared.asElement());
            }
        }
    }

    /** Writes the rules where R8 finds them. */
    void write() throws IOException {
        String name = "META-INF/proguard/" + nameOf(root) + ".pro";
        try (OutputStream out = environment
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", name, root)
                .openOutputStream()) {
            out.write((String.join("\n", rules) + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }

    private void keepWithSuperclasses(TypeElement element) {
        for (Element next = element;
                next instanceof TypeElement type && !Unsupported.isOfJdk(nameOf(type));
                next = environment.getTypeUtils().asElement(type.getSuperclass())) {
            keepName(type);
            rules.add("-keepclassmembers class " + nameOf(type) + " { *; }");
        }
    }

    /** A nested class has its simple name only while the classes around it are kept too. */
    private void keepName(Element element) {
        for (Element next = element;
                next instanceof TypeElement type && !Unsupported.isOfJdk(nameOf(type));
                next = next.getEnclosingElement()) {
            rules.add("-keep class " + nameOf(type));
        }
    }

    private String nameOf(TypeElement type) {
        return environment.getElementUtils().getBinaryName(type).toString();
    }
}
