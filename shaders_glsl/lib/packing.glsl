#ifndef PACKING_GLSL
#define PACKING_GLSL

#include "lib/math.glsl"

vec2 signs(vec2 v) {
    return mix(vec2(1.0), vec2(-1.0), lessThan(v, vec2(0.0)));
}

// A unit vector in 32 bits: projected on an octahedron, whose far half is folded outwards.
uint pack_unit(vec3 n) {
    vec2 p = n.xy / (abs(n.x) + abs(n.y) + abs(n.z));
    return packSnorm2x16(n.z < 0.0 ? (1.0 - abs(p.yx)) * signs(p) : p);
}

vec3 unpack_unit(uint bits) {
    vec2 p = unpackSnorm2x16(bits);
    float z = 1.0 - abs(p.x) - abs(p.y);
    return normalize(vec3(p - signs(p) * max(-z, 0.0), z));
}

// Two axes at right angles to `n`: X and Y, turned by the shortest rotation that takes Z to `n`.
// They are continuous everywhere but at -Z, which faces away from the camera.
mat2x3 axes_around(vec3 n) {
    vec3 bend = vec3(n.xy / max(1.0 + n.z, 1e-4), 1.0);
    return mat2x3(vec3(1.0, 0.0, 0.0) - n.x * bend, vec3(0.0, 1.0, 0.0) - n.y * bend);
}

// A tangent in 12 bits: the sign of its bitangent, and its way round the normal as a place on a diamond.
uint pack_tangent(vec4 tangent, vec3 normal) {
    vec2 p = tangent.xyz * axes_around(normal);
    float x = p.x / max(abs(p.x) + abs(p.y), 1e-20);
    return uint(round(511.0 * (x + 1.0))) << 2 | uint(p.y < 0.0) << 1 | uint(tangent.w < 0.0);
}

vec4 unpack_tangent(uint bits, vec3 normal) {
    float x = float(bits >> 2 & 1023u) / 511.0 - 1.0;
    vec2 p = vec2(x, (bits & 2u) != 0u ? abs(x) - 1.0 : 1.0 - abs(x));
    return vec4(normalize(axes_around(normal) * p), (bits & 1u) != 0u ? -1.0 : 1.0);
}

// The directions at a vertex.
struct Basis {
    vec3 normal;
    // W is the sign of the bitangent.
    vec4 tangent;
    // Shared by all the vertices at one place.
    vec3 welded;
    vec3 blurred;
};

// The sign takes the tangent's lowest bit.
uvec4 pack_basis(Basis b) {
    return uvec4(pack_unit(b.normal), pack_unit(b.tangent.xyz) & ~1u | uint(b.tangent.w < 0.0), pack_unit(b.welded), pack_unit(b.blurred));
}

Basis unpack_basis(uvec4 bits) {
    return Basis(unpack_unit(bits.x), vec4(unpack_unit(bits.y), (bits.y & 1u) != 0u ? -1.0 : 1.0), unpack_unit(bits.z), unpack_unit(bits.w));
}

// `handedness` is -1 if `m` mirrors, else 1.
Basis transformed(Basis b, mat3 m, float handedness) {
    mat3 n = normal_matrix(m);
    vec3 z = vec3(0.0, 0.0, 1.0);
    return Basis(unit_or(n * b.normal, z), vec4(unit_or(m * b.tangent.xyz, z.zxy), b.tangent.w * handedness), unit_or(n * b.welded, z), unit_or(n * b.blurred, z));
}

// Twelve floats, column by column.
mat4x3 unpack_affine(uvec4 a, uvec4 b, uvec4 c) {
    return mat4x3(uintBitsToFloat(a), uintBitsToFloat(b), uintBitsToFloat(c));
}

// Half floats for numbers that are never negative. Rebiasing the exponent by a multiplication is far cheaper on a
// CPU than `packHalf2x16`. Numbers under 2^-14 may become zero.
uvec2 pack_halves(vec4 v) {
    uvec4 bits = floatBitsToUint(clamp(v, 0.0, 65504.0) * exp2(-112.0)) + 0x1000u >> 13 & 0x7fffu;
    return bits.xz | bits.yw << 16;
}

vec4 unpack_halves(uvec2 bits) {
    return uintBitsToFloat((bits.xxyy >> uvec4(0, 16, 0, 16) & 0x7fffu) << 13) * exp2(112.0);
}

uint pack_pixel(ivec2 pixel) {
    return uint(pixel.x) | uint(pixel.y) << 15;
}

ivec2 unpack_pixel(uint bits) {
    return ivec2(bits & 0x7fffu, bits >> 15 & 0x7fffu);
}

#endif
