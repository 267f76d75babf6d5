/** Recording a match while it is stepped, and playing a recording. */
@NullMarked
package dev.tactus.internal.replay;

import org.jspecify.annotations.NullMarked;
