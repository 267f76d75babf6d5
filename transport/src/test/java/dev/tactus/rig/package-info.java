/** What the tests of the transport are built from. */
@NullMarked
package dev.tactus.rig;

import org.jspecify.annotations.NullMarked;
