/** The hooks through which host migration and a cluster take part in a server. A lone server has none. */
@NullMarked
package dev.tactus.internal.server.extension;

import org.jspecify.annotations.NullMarked;
