package dev.tactus.arena.window;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Arc2D;

/** Paints players as woodcutters and creatures as sheep. Coordinates are in tiles, from the character's centre. */
final class CharacterPainter {
    private static final Color[] SKINS = {
        new Color(0xF7CFA8), new Color(0xC58C5E), new Color(0xEDB88A), new Color(0x94613F)
    };
    private static final Color DARK = new Color(0x3B3340);
    private static final Color HAIR = new Color(0x5A3B2A);
    private static final Color WOOL = new Color(0xFFFDF4);
    private static final Color WOOL_SHADE = new Color(0xDAD8CF);

    /** The share of a tree's fall that the swing of the axe takes. */
    private static final double SWING = 0.35;

    private CharacterPainter() {}

    static void woodcutter(Graphics2D g, Avatar avatar, long nowNs) {
        FallingTree fall = avatar.lastFall;
        double swing = fall == null ? 1 : Drawing.clamp(fall.progress(nowNs) / SWING);
        boolean left = (fall != null && swing < 1) ? fall.leftwards() : avatar.body.isFacingLeft();
        double stride = avatar.body.stride(1.7);
        Color shirt = WindowTheme.playerColour(avatar.player);
        Color trim = Drawing.mix(shirt, DARK, 0.35);
        Color skin = SKINS[avatar.player % SKINS.length];

        Drawing.oval(g, WindowTheme.SHADOW, 0.03, 0.32, 0.36, 0.14);
        g.scale(left ? -1 : 1, 1);
        Drawing.line(g, DARK, 0.16, -0.1, 0.08, -0.1 + 0.14 * stride, 0.27 - 0.06 * Math.max(0, stride));
        Drawing.line(g, DARK, 0.16, 0.1, 0.08, 0.1 - 0.14 * stride, 0.27 - 0.06 * Math.max(0, -stride));
        g.translate(0, -0.05 * Math.abs(stride));
        Drawing.line(g, trim, 0.13, -0.2, -0.2, -0.29 - 0.07 * stride, -0.01);
        Drawing.box(g, trim, -0.25, -0.34, 0.5, 0.5, 0.15);
        Drawing.box(g, shirt, -0.25, -0.34, 0.5, 0.4, 0.14);
        Drawing.dot(g, avatar.facingAway ? HAIR : skin, 0, -0.5, 0.25);
        if (!avatar.facingAway) {
            Drawing.oval(g, DARK, 0, -0.46, 0.028, 0.04);
            Drawing.oval(g, DARK, 0.15, -0.46, 0.028, 0.04);
        }
        Drawing.fill(g, shirt, new Arc2D.Double(-0.26, -0.86, 0.52, 0.52, 0, 180, Arc2D.CHORD));
        Drawing.line(g, trim, 0.1, -0.23, -0.6, 0.23, -0.6);
        Drawing.dot(g, WOOL, -0.02, -0.88, 0.07);

        // The tree falls at once, so the axe starts at the blow and is drawn back from there.
        g.translate(0.2, -0.18);
        g.rotate(0.1 * stride + 1.25 * (1 - swing * swing));
        Drawing.line(g, trim, 0.13, 0, 0, 0.13, 0.12);
        Drawing.line(g, new Color(0x8A5A36), 0.065, 0.12, 0.24, 0.27, -0.4);
        Drawing.fillRounded(
                g, new Color(0xDCE4EA), 0.04, Drawing.polygon(0.21, -0.39, 0.47, -0.4, 0.43, -0.17, 0.19, -0.29));
        Drawing.dot(g, skin, 0.15, 0.11, 0.07);
    }

    static void sheep(Graphics2D g, SmoothedPosition body) {
        double stride = body.stride(0.8);
        Drawing.oval(g, WindowTheme.SHADOW, 0.03, 0.28, 0.4, 0.13);
        g.scale(body.isFacingLeft() ? -1 : 1, 1);
        Drawing.line(g, DARK, 0.075, -0.16, 0.1, -0.16 + 0.07 * stride, 0.26);
        Drawing.line(g, DARK, 0.075, 0.14, 0.1, 0.14 - 0.07 * stride, 0.26);
        g.translate(0, -0.025 * Math.abs(stride));
        Drawing.oval(g, WOOL_SHADE, -0.02, -0.01, 0.33, 0.2);
        Drawing.dot(g, WOOL, -0.21, -0.08, 0.16);
        Drawing.dot(g, WOOL, -0.03, -0.12, 0.2);
        Drawing.dot(g, WOOL, 0.15, -0.09, 0.17);
        Drawing.oval(g, DARK, 0.34, -0.09, 0.13, 0.115);
        Drawing.oval(g, DARK, 0.21, -0.13, 0.07, 0.04);
        Drawing.dot(g, WOOL, 0.3, -0.21, 0.075);
        Drawing.dot(g, WOOL, 0.38, -0.1, 0.022);
    }
}
