/** The types in which every benchmark reports its progress and results. */
@NullMarked
package dev.tactus.bench;

import org.jspecify.annotations.NullMarked;
