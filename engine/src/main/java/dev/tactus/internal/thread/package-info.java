/** The annotations that say which thread owns each class. */
@NullMarked
package dev.tactus.internal.thread;

import org.jspecify.annotations.NullMarked;
