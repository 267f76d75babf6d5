package dev.tactus.internal.codegen;

import java.io.IOException;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/** Writes {@code World_Shapes} beside each class {@code World} that is marked {@code @State}, and its {@link KeepRules}. */
@SupportedAnnotationTypes("dev.tactus.game.State")
public final class StateProcessor extends AbstractProcessor {
    /** The compiler makes it. */
    public StateProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement annotation : annotations) {
            Hierarchy hierarchy = new Hierarchy(processingEnv, round.getRootElements());
            for (TypeElement root : ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation))) {
                new StateAnalyzer(processingEnv, hierarchy, root).analyze().ifPresent(model -> write(model, root));
            }
        }
        return false;
    }

    private void write(StateModel model, TypeElement root) {
        try {
            new ShapesFile(processingEnv, model).build().writeTo(processingEnv.getFiler());
            new KeepRules(processingEnv, model).write();
        } catch (IOException e) {
            processingEnv
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, "Cannot write the generated state: " + e.getMessage(), root);
        }
    }
}
