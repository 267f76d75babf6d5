/** Where a platform and a game become a client or a server. */
@NullMarked
package dev.tactus.internal.peer;

import org.jspecify.annotations.NullMarked;
