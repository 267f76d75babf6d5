/** What Tactus needs of the JVM that it runs in. */
@NullMarked
package dev.tactus.internal.jvm;

import org.jspecify.annotations.NullMarked;
