#ifndef RIM_GLSL
#define RIM_GLSL

// A rim lights each point that would leave its group's shape if moved one width towards the rim's angle.

#include "inputs/frame.glsl"
#include "lib/color.glsl"
#include "lib/math.glsl"
#include "lib/noise.glsl"

Rim rim_of(Style style, uint index) {
    Rim rim = style.rim;
    if (index == 1u) rim = style.rim2;
    return rim;
}

vec2 rim_heading(Rim rim) {
    return direction(radians(-rim.angle));
}

// In pixels, with the wobble of the place on the silhouette that it starts from.
float rim_width(Rim rim, vec2 source) {
    float wobble = settings.noise.amount * value_noise(paper_position(source) / settings.noise.size, frame.noise_seed + 77);
    return (rim.width + clamp(2.0 * wobble, -0.6 * rim.width, rim.width)) * frame.scale;
}

uint rim_mark(Rim rim, vec3 surface, float coverage) {
    vec3 hue = sqrt(surface / max(brightest(surface), 1e-3));
    return pack_color(rim.color.rgb * mix(vec3(1.0), hue, rim.tint), rim.color.a * coverage);
}

#endif
