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

// Blends the values at the corners of the cell from `low` to `high`.
float noise_between(vec2 p, ivec2 low, ivec2 high, int seed) {
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    float top = mix(hash(ivec3(low, seed)), hash(ivec3(high.x, low.y, seed)), t.x);
    float bottom = mix(hash(ivec3(low.x, high.y, seed)), hash(ivec3(high, seed)), t.x);
    return 2.0 * mix(top, bottom, t.y) - 1.0;
}

// Smooth noise in -1..1, with one bump a unit.
float value_noise(vec2 p, int seed) {
    return noise_between(p, ivec2(floor(p)), ivec2(floor(p)) + 1, seed);
}

// The same with bumps about `size` apart, repeating every `period`.
float repeating_noise(vec2 p, float size, float period, int seed) {
    float cells = max(round(period / size), 1.0);
    p = mod(p, period) * cells / period;
    vec2 next = floor(p) + 1.0;
    return noise_between(p, ivec2(p), ivec2(mix(next, vec2(0.0), greaterThanEqual(next, vec2(cells)))), seed);
}

// The surface of a paper whose grains are `size` pixels, about -1..1.
float tooth(vec2 pixel, float size, float period) {
    return 0.65 * repeating_noise(pixel, size, period, 1) + 0.55 * repeating_noise(pixel + 0.37 * size, 0.53 * size, period, 2);
}

float value_noise(vec3 p) {
    int layer = int(floor(p.z));
    return mix(value_noise(p.xy, layer), value_noise(p.xy, layer + 1), smoothstep(0.0, 1.0, fract(p.z)));
}

#endif
