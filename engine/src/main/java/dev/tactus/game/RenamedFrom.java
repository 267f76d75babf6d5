package dev.tactus.game;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the earlier names of a field, a record's component, a class or an enum's constant, so that what was stored
 * under them still loads.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.TYPE})
public @interface RenamedFrom {
    /** The simple names, oldest first. A {@link Message} keeps the tag of the oldest. */
    String[] value();
}
