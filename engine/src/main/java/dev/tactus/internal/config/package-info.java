/** Reading configuration text: files, value types and near misses. */
@NullMarked
package dev.tactus.internal.config;

import org.jspecify.annotations.NullMarked;
