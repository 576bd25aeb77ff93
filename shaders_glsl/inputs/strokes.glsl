#ifndef STROKES_GLSL
#define STROKES_GLSL

// The visible edges, as pieces of line about a pixel long.

#include "inputs/lists.glsl"
#include "inputs/marks.glsl"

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

// It is part of a group's outer shape.
const uint OUTER = 1;

// Two texels. The extent is at most 2 pixels.
u64vec4 pack_stroke(Stroke s) {
    uvec4 place = floatBitsToUint(vec4(s.center, s.depth, s.width));
    uvec4 look = uvec4(packSnorm2x16(s.normal), packUnorm2x16(0.5 * s.extent), s.color, s.draw << 12 | s.flags << 8 | s.kind << 4 | s.placement);
    return u64vec4(pack64(place.xy), pack64(place.zw), pack64(look.xy), pack64(look.zw));
}

// One for each suspect, with no width if there is no line.
uniform utextureBuffer pieces;

Stroke load_piece(uint index) {
    vec4 place = uintBitsToFloat(texelFetch(pieces, 2 * int(index)));
    uvec4 look = texelFetch(pieces, 2 * int(index) + 1);
    vec2 normal = unpackSnorm2x16(look.x), extent = 2.0 * unpackUnorm2x16(look.y);
    return Stroke(place.xy, normal, extent, place.z, place.w, look.z, look.w >> 4 & 15u, look.w & 15u, look.w >> 12, look.w >> 8 & 15u);
}

// Strokes that join end to end form a line. A link is the next stroke's index, over a bit that says by which of
// its two ends it joins. A piece's texel of links holds its two, its width with its kind in the low bits, and its colour.
const uint FREE_END = 0xffffffffu, KIND_BITS = 7;

// The crowding grid holds the length of line near each of its points, in these parts of a pixel.
const float CROWDING_STEPS = 64.0;

// Where a pixel lies in it. The grid is fixed to the picture, so that regions agree.
vec2 crowding_position(vec2 pixel) {
    vec2 origin = vec2(frame.origin) / frame.crowding_cell;
    return pixel / frame.crowding_cell + fract(origin) + 1.0;
}

int crowding_index(ivec2 point) {
    return point.y * frame.crowding_columns + point.x;
}

#endif
