/** Who gets in: the handshake, the checks of a login, and their rate limits. */
@NullMarked
package dev.tactus.internal.server.admission;

import org.jspecify.annotations.NullMarked;
