#ifndef HATCHING_GLSL
#define HATCHING_GLSL

#include "lib/math.glsl"
#include "lib/noise.glsl"

// How much of a pixel a line covers. The line is `width` pixels wide and its middle `distance` pixels away.
float line_coverage(float distance, float width) {
    return saturate(min(distance + 0.5, 0.5 * width) - max(distance - 0.5, -0.5 * width));
}

// One layer of parallel strokes, `spacing` pixels apart, that wave and swell like a pen's by `roughness`.
float hatch_layer(vec2 pixel, float radians, float spacing, float width, float roughness, int seed) {
    vec2 along = direction(radians);
    vec2 p = vec2(dot(pixel, along), dot(pixel, perpendicular(along))) / spacing;
    p.y += 0.12 * roughness * sin(0.33 * p.x + 0.21 * p.y + float(seed));
    float stroke = round(p.y);
    float luck = hash(ivec3(stroke, seed, 0));
    float pressure = sin(p.x * (0.35 + 0.4 * luck) + 40.0 * luck);
    float offset = p.y - stroke + 0.3 * roughness * (luck - 0.5);
    return line_coverage(abs(offset) * spacing, width * (1.0 + 0.6 * roughness * pressure));
}

#endif
