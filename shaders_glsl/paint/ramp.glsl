#ifndef RAMP_GLSL
#define RAMP_GLSL

// A style's own ramp of colours.

#include "paint/features.glsl"

const int RAMP_SAMPLES = 256;

// For each style, the running sum of its ramp. The first entry's W says whether it has one.
uniform utextureBuffer ramp_sums;

layout(constant_id = 29) const bool RAMPS = false;

int ramp_start(uint draw) {
    return int(draw_of(draw).style) * (RAMP_SAMPLES + 1);
}

vec4 ramp_entry(int index) {
    return uintBitsToFloat(texelFetch(ramp_sums, index));
}

bool has_ramp(uint draw) {
    return RAMPS && ramp_entry(ramp_start(draw)).w != 0.0;
}

vec3 ramp_sum(uint draw, float at) {
    int index = min(int(at), RAMP_SAMPLES - 1), start = ramp_start(draw);
    return mix(ramp_entry(start + index).rgb, ramp_entry(start + index + 1).rgb, at - float(index));
}

// The ramp's mean over `width` round `at`, both in 0..1, so that hard stops are anti-aliased.
vec3 ramp_color(uint draw, float at, float width) {
    float radius = clamp(0.5 * width * RAMP_SAMPLES, 0.1, 0.5 * RAMP_SAMPLES);
    float middle = clamp(at * RAMP_SAMPLES, radius, RAMP_SAMPLES - radius);
    return (ramp_sum(draw, middle + radius) - ramp_sum(draw, middle - radius)) / (2.0 * radius);
}

#endif
