/** Keys, the Noise handshake and the encryption of packets. */
@NullMarked
package dev.tactus.internal.secure;

import org.jspecify.annotations.NullMarked;
