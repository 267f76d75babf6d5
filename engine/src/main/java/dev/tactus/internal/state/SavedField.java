package dev.tactus.internal.state;

import java.util.List;

/**
 * A field or a scope of a stored state, which can be read out of turn.
 *
 * @param label the name of a choice's alternative, and otherwise empty
 * @param value a reader that stands at the field's first byte
 * @param children what a scope holds
 */
public record SavedField(LayoutToken type, String name, String label, BinaryReader value, List<SavedField> children) {}
