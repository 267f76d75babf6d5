/** Invite codes, the keys behind them, and the proofs that tie a code to a server. */
@NullMarked
package dev.tactus.internal.invite;

import org.jspecify.annotations.NullMarked;
