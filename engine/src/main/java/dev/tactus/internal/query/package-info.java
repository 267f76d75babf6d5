/** The status query, which needs no join: its messages, the server that answers, and the search that asks. */
@NullMarked
package dev.tactus.internal.query;

import org.jspecify.annotations.NullMarked;
