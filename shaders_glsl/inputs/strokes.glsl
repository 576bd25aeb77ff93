#ifndef STROKES_GLSL
#define STROKES_GLSL

// The visible edges, as pieces of line about a pixel long.

#include "inputs/lists.glsl"

const uint SILHOUETTE = 0, CONTOUR = 1, CREASE = 2, MATERIAL = 3, INTERSECTION = 4;

struct Stroke {
    vec2 center;
    // Points away from the surface that owns the edge.
    vec2 normal;
    // How far the piece runs before and after its centre, along perpendicular(normal).
    vec2 extent;
    float depth;
    float width;
    // As `pack_color`, with the opacity.
    uint color;
    uint kind;
    uint placement;
    uint draw;
    uint flags;
};

// It is part of a group's outer shape; others draw all that it would; it runs into a corner.
const uint OUTER = 1, REDUNDANT = 2, CORNER = 4;

struct PackedStroke {
    vec2 center;
    float depth;
    float width;
    uvec2 shape;
    uint color;
    uint labels;
};

PackedStroke pack_stroke(Stroke s) {
    uvec2 shape = uvec2(packSnorm2x16(s.normal), packHalf2x16(s.extent));
    return PackedStroke(s.center, s.depth, s.width, shape, s.color, s.draw << 12 | s.flags << 8 | s.kind << 4 | s.placement);
}

Stroke unpack_stroke(PackedStroke p) {
    vec2 normal = unpackSnorm2x16(p.shape.x), extent = unpackHalf2x16(p.shape.y);
    return Stroke(p.center, normal, extent, p.depth, p.width, p.color, p.labels >> 4 & 15u, p.labels & 15u, p.labels >> 12, p.labels >> 8 & 15u);
}

// Strokes that join end to end form a line. A link is the next stroke's index, over a bit that says by which of
// its two ends it joins.
const uint FREE_END = 0xffffffffu;

// The crowding grid holds the length of line near each of its points, in these parts of a pixel.
const float CROWDING_STEPS = 64.0;

// Its spacing in pixels.
float crowding_cell() {
    return max(6.0 * frame.scale, 3.0);
}

// Where a pixel lies in it. The grid is fixed to the picture, so that regions agree.
vec2 crowding_position(vec2 pixel) {
    vec2 origin = vec2(frame.origin) / crowding_cell();
    return pixel / crowding_cell() + fract(origin) + 1.0;
}

int crowding_index(ivec2 point) {
    return point.y * (int(float(frame.canvas_size.x) / crowding_cell()) + 5) + point.x;
}

#endif
