package dev.tactus.internal.codegen.other;

import java.util.ArrayList;
import java.util.List;

/** A generic superclass in another package, with members that the generated class may not name. */
public abstract class Building<T> {
    private enum Material {
        WOOD,
        STONE
    }

    static final class Floor {
        int height;
    }

    protected final List<T> garrison = new ArrayList<>();
    private final Floor[] floors = {new Floor(), null};
    Material material = Material.WOOD;
    public T owner;

    public void raise(int height, T guard) {
        floors[0].height = height;
        material = Material.STONE;
        garrison.add(guard);
    }
}
