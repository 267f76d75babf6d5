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
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface AfterLoad {}
