/** The paths between a host and a guest with an invite code: through a relay, and direct once punching has found one. */
@NullMarked
package dev.tactus.internal.path;

import org.jspecify.annotations.NullMarked;
