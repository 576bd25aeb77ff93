#ifndef MATCAP_GLSL
#define MATCAP_GLSL

// A reflection taken from the rig's picture of a sphere.

#include "inputs/images.glsl"
#include "paint/features.glsl"

layout(constant_id = 60) const bool MATCAPS = false;

bool has_matcap(uint draw) {
    return MATCAPS && draw_of(draw).matcap != 0u;
}

vec3 painted_reflection(vec3 color, Surface s, Reflection style) {
    vec3 to_eye = towards_eye(s.position), up = vec3(0.0, 1.0, 0.0);
    mat2 slope = 0.5 * mat2(s.normal_slope[0].xy, s.normal_slope[1].xy);
    vec4 value = image_value(draw_of(s.draw).matcap, matcap_uv(s.shading_normal, to_eye, up), slope);
    vec3 light = linear_from_srgb(value.rgb) * style.color.rgb * mix(vec3(1.0), sqrt(s.base), style.tint);
    return color + value.a * style.color.a * (light - style.cover * color);
}

#endif
