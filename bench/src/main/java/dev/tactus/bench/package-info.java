/** What every benchmark reports with. */
@NullMarked
package dev.tactus.bench;

import org.jspecify.annotations.NullMarked;
