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
    vec3 color;
    // 0 on the background.
    uint group;
    float depth;
    // Whether the pixel may have an edge on its right and below it, and where in the list of suspects the first is.
    bvec2 parts;
    uint first_suspect;
};

uvec4 pack_lit(Lit lit) {
    uvec2 color = pack_halves(vec4(lit.color, 0.0)) | uvec2(0, lit.group << 16);
    return uvec4(color, floatBitsToUint(lit.depth), lit.first_suspect << 2 | uint(lit.parts.y) << 1 | uint(lit.parts.x));
}

Lit unpack_lit(uvec4 bits) {
    uint group = bits.y >> 16;
    return Lit(unpack_halves(bits.xy).rgb, group, group == 0u ? 1e30 : uintBitsToFloat(bits.z), bvec2(bits.w & 1u, bits.w & 2u), bits.w >> 2);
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
