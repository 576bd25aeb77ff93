#ifndef FEATURES_GLSL
#define FEATURES_GLSL

// What the frame uses, so that the rest compiles to nothing.

#include "inputs/lights.glsl"
#include "lib/noise.glsl"
#include "lib/shading.glsl"

// Whether `chosen` is `option`. `used` has a bit for each option that some surface has chosen.
bool uses(uint used, uint option, uint chosen) {
    return (used >> option & 1u) != 0u && (used == 1u << option || chosen == option);
}

vec3 half_vector(Surface s, Lighting light) {
    return unit_or(light.to_light + towards_eye(s.position), s.shading_normal);
}

// How much the cosine between the shading normal and a fixed direction changes across a pixel.
float cosine_width(Surface s, vec3 direction) {
    return length(direction * s.normal_slope);
}

// The size of a pixel in the units of `Surface.rest`.
float rest_pixel(Surface s) {
    return pixel_size(-s.position.z) / draw_of(s.draw).rest_scale;
}

#endif
