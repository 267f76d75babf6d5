/**
 * Typed, immutable settings, from code or from a file.
 *
 * <p>{@link dev.tactus.config.Settings} has a constant for each of the engine's keys, and its instances hold the values. A
 * game declares keys of its own with the factories of {@link dev.tactus.config.Setting}.
 * {@link dev.tactus.config.SettingsLoader} reads files, the environment and command lines.
 *
 * <pre>{@code
 * Settings settings = Settings.defaults().with(Settings.TICK_RATE, 30).with(Settings.BIND, "0.0.0.0");
 * }</pre>
 *
 * <p>Server and client each read the keys that concern them, and ignore the others.
 */
@NullMarked
package dev.tactus.config;

import org.jspecify.annotations.NullMarked;
