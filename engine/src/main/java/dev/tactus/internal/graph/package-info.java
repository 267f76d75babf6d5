/**
 * Saves, loads and copies a game's objects, for the code that {@code tactus-codegen} generates. That code is one
 * {@link dev.tactus.internal.graph.Shape} for each class or record, which knows its fields. All else is here.
 *
 * <p>An <em>entity</em> is an object of one of the game's classes. Entities are numbered in the order in which they are
 * first referred to, and their fields follow in that order, so cycles and long chains need no recursion. A
 * <em>container</em> is an array or a collection. Containers, records and all other values stand where they are used.
 */
@NullMarked
package dev.tactus.internal.graph;

import org.jspecify.annotations.NullMarked;
