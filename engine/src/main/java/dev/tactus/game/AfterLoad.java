package dev.tactus.game;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method without parameters that rebuilds the {@code transient} fields of a class in a generated {@link State}.
 * It is called after each load and each rollback copy, once all objects have their fields. The simulation's own comes
 * last. It must not change the state.
 *
 * <p>An object that has transient fields and no such method is made anew by each rollback copy, so those fields are as
 * its constructor leaves them. The simulation's own transient fields are reset only by such a method.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface AfterLoad {}
