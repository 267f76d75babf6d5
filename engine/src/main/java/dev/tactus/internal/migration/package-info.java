/**
 * The servers of host migration: a host that names its successors, and a successor that starts from what its client holds.
 * docs/internals/invites.md gives the outline.
 */
@NullMarked
package dev.tactus.internal.migration;

import org.jspecify.annotations.NullMarked;
