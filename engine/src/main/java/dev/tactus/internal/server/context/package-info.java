/** What every part of one server shares. */
@NullMarked
package dev.tactus.internal.server.context;

import org.jspecify.annotations.NullMarked;
