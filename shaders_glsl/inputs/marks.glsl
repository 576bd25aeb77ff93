#ifndef MARKS_GLSL
#define MARKS_GLSL

// What the lighting, the edges and the ink leave at each pixel for the composite.

#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require

#include "inputs/frame.glsl"
#include "lib/color.glsl"
#include "lib/packing.glsl"

// A texel of the `lit` image.
struct Lit {
    // Premultiplied: zero on the background.
    vec4 color;
    float depth;
    uint group;
};

uvec4 pack_lit(Lit lit) {
    return uvec4(pack_halves(lit.color), floatBitsToUint(lit.depth), lit.group);
}

Lit unpack_lit(uvec4 bits) {
    return Lit(unpack_halves(bits.xy), bits.w == 0u ? 1e30 : uintBitsToFloat(bits.z), bits.w);
}

// Each field is settled by an atomic maximum, so the order of the writes does not matter.
struct Marks {
    uint64_t ink;
    // How much of a neighbour's colour the pixel takes (above), and which neighbour (the low 2 bits).
    uint blend;
    // As `pack_color`, with the rim's opacity.
    uint rim;
};

const float BLEND_STEPS = 1024.0;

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
