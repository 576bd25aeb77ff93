#ifndef MARKS_GLSL
#define MARKS_GLSL

// What the lighting, the edges and the ink leave at each pixel for the composite.

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "inputs/frame.glsl"
#include "lib/color.glsl"
#include "lib/packing.glsl"

// How many of a style's rims any surface uses. Rims have a mark of their own: a `pack_color`, with their opacity.
layout(constant_id = 24) const uint RIMS = 0;

// The ink and the blend are settled by atomic maxima, so the order of the writes does not matter.
struct Marks {
    // Until ink lands, which of the pixel's pairs are suspects, and where in their list the first is.
    uint64_t ink;
    // The lit colour, as halves.
    uint red_green;
    // Over the blue: whether a surface covers the pixel, then which neighbour's colour it takes, then how much.
    uint blend;
};

const uint COVERED = 1u << 16, SIDE_SHIFT = 17, SHARE_SHIFT = 19;
const float BLEND_STEPS = 4096.0;

// These read `Marks` as a texel.
vec4 lit_color(uvec4 marks) {
    return vec4(unpack_halves(marks.zw).rgb, float((marks.w & COVERED) != 0u));
}

// Returns whether the pair on a pixel's right (side 0) or below it (side 1) is a suspect.
bool find_suspect(uvec4 marks, uint side, out uint index) {
    index = (marks.x >> 2) + (side & marks.x);
    return (marks.x >> side & 1u) != 0u;
}

// What ink and rims need to know of the surface at a pixel.
struct Cover {
    float depth;
    // 0 on the background.
    uint group;
};

Cover unpack_cover(uvec4 texel) {
    return Cover(uintBitsToFloat(texel.x), texel.y);
}

// Right, down, left and up.
ivec2 neighbour_offset(uint side) {
    return ((side & 1u) == 0u ? ivec2(1, 0) : ivec2(0, 1)) * (side < 2u ? 1 : -1);
}

int marks_index(ivec2 pixel) {
    return pixel.y * frame.canvas_size.x + pixel.x;
}

struct Ink {
    // As `pack_color`, with the share of the pixel that the line covers.
    uint color;
    // Coverage times opacity.
    float alpha;
    // 0 is the farthest, 1 the nearest.
    float nearness;
    // Whether the line ends at the edge itself, and so is anti-aliased with the surface under it.
    bool clipped;
};

// The strongest ink wins a pixel, and of equally strong inks the nearest.
uint64_t pack_ink(Ink ink) {
    uint rank = uint(round(255.0 * ink.alpha)) << 24 | uint(8388607.0 * saturate(ink.nearness)) << 1 | uint(ink.clipped);
    return pack64(uvec2(ink.color, rank));
}

Ink unpack_ink(uvec2 bits) {
    return Ink(bits.x, float(bits.y >> 24) / 255.0, float(bits.y >> 1 & 0x7fffffu) / 8388607.0, (bits.y & 1u) != 0u);
}

float nearness(float depth) {
    return (frame.far - depth) / (frame.far - frame.near);
}

#endif
