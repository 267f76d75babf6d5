package dev.tactus.internal.cluster.record;

/**
 * One run of a server. A server that restarts keeps its address, but has lost its rooms, and so has another id.
 *
 * @param address where clients and other servers reach it, as {@code host:port}
 */
public record ServerId(String address, long instance) {
    static ServerId parse(String text) {
        int mark = text.lastIndexOf('#');
        if (mark < 1) {
            throw new IllegalArgumentException("\"" + text + "\" names no server");
        }
        return new ServerId(text.substring(0, mark), Long.parseUnsignedLong(text.substring(mark + 1), 16));
    }

    @Override
    public String toString() {
        return address + "#" + Long.toHexString(instance);
    }
}
