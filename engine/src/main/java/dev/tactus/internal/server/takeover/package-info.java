/** The values from which a server goes on with a room that another has hosted. */
@NullMarked
package dev.tactus.internal.server.takeover;

import org.jspecify.annotations.NullMarked;
