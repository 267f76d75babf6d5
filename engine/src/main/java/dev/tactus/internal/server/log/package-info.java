/** The bundle log: all that happens in a match, in order, for whoever follows it. */
@NullMarked
package dev.tactus.internal.server.log;

import org.jspecify.annotations.NullMarked;
