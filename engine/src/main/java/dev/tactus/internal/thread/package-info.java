/** Says which thread owns each class, and brings work from one thread to another. */
@NullMarked
package dev.tactus.internal.thread;

import org.jspecify.annotations.NullMarked;
