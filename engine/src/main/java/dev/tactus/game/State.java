package dev.tactus.game;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the annotation processor in {@code tactus-codegen} write a {@link Simulation}'s {@code save}, {@code load}, hash
 * and rollback copy. The state is every field that is neither {@code static} nor {@code transient}, and all that those
 * fields lead to. Only the simulation's own class needs this annotation.
 *
 * @see AfterLoad
 * @see RenamedFrom
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface State {}
