#ifndef NOISE_GLSL
#define NOISE_GLSL

// Noise from integer arithmetic alone, so that every device draws the same pattern.

uint scramble(uint x) {
    x = (x ^ x >> 15) * 0x2c1b3c6du;
    x = (x ^ x >> 12) * 0x297a2d39u;
    return x ^ x >> 15;
}

// 0..1, unrelated from one cell to the next.
float hash(ivec3 cell) {
    uvec3 spread = uvec3(cell) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    return float(int(scramble(spread.x + spread.y + spread.z) >> 8)) / 16777216.0;
}

// Smooth value noise in -1..1, with one bump a unit.
float value_noise(float p, int seed) {
    int cell = int(floor(p));
    float t = smoothstep(0.0, 1.0, fract(p));
    return 2.0 * mix(hash(ivec3(cell, 0, seed)), hash(ivec3(cell + 1, 0, seed)), t) - 1.0;
}

float value_noise(vec2 p, int seed) {
    ivec3 cell = ivec3(floor(p), seed);
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    float top = mix(hash(cell), hash(cell + ivec3(1, 0, 0)), t.x);
    float bottom = mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), t.x);
    return 2.0 * mix(top, bottom, t.y) - 1.0;
}

float value_noise(vec3 p) {
    int layer = int(floor(p.z));
    return mix(value_noise(p.xy, layer), value_noise(p.xy, layer + 1), smoothstep(0.0, 1.0, fract(p.z)));
}

#endif
