#ifndef SHADING_GLSL
#define SHADING_GLSL

// The shading models' formulas.

#include "lib/color.glsl"
#include "lib/math.glsl"

// Cuts x into `levels` steps from 0 to 1. The first border is at `first`, the rest follow `spacing` apart,
// and each is blurred over `width`.
float steps(float x, uint levels, float first, float spacing, float width) {
    float borders = float(levels) - 1.0;
    float at = (x - first) / spacing;
    float nearest = clamp(round(at), 0.0, borders - 1.0);
    return borders < 1.0 ? 1.0 : (nearest + soft_step(at - nearest, min(width / spacing, 1.0))) / borders;
}

// Cuts 0..1 into `levels` equal steps, or leaves it smooth if `levels` is under 2.
float quantize(float x, uint levels, float width) {
    float spacing = 1.0 / max(float(levels), 1.0);
    return levels < 2u ? saturate(x) : steps(x, levels, spacing, spacing, width);
}

// How much a colour is like skin, of any depth: red over green over blue, and neither grey nor vivid.
float skin_likeness(vec3 c) {
    vec2 below_red = 1.0 - c.gb / max(c.r, 1e-4);
    return smoothstep(0.08, 0.2, below_red.x) * smoothstep(-0.15, 0.0, below_red.y - below_red.x) * (1.0 - smoothstep(0.72, 0.9, below_red.y));
}

// A painter's shade: tinted and more saturated, and never quite black.
vec3 shade_color(vec3 base, vec3 tint, float saturation) {
    return deepen(base, saturation) * tint + 0.004 * tint * (1.0 - saturate(16.0 * brightest(base)));
}

// Source: Gooch, Gooch, Shirley and Cohen, "A Non-Photorealistic Lighting Model for Automatic Technical
// Illustration", 1998. `warmth` is (1 + N.L) / 2, with L towards the light.
vec3 gooch(vec3 base, vec3 cool, vec3 warm, float alpha, float beta, float warmth) {
    return mix(cool + alpha * base, warm + beta * base, warmth);
}

// Weight of the lit colour against the shade colour. Source: VRMC_materials_mtoon 1.0, "Shading Shift".
// The ramp is kept at least `width` wide, so that a hard one is anti-aliased.
float mtoon_ramp(float n_dot_l, float shift, float toony, float width) {
    return soft_step(n_dot_l + shift, max(2.0 * (1.0 - toony), width));
}

// Source: VRMC_materials_mtoon 1.0, "Rim Lighting", with V flipped for a top-left texture origin.
vec2 matcap_uv(vec3 normal, vec3 to_eye, vec3 up) {
    vec3 x = unit_or(cross(up, to_eye), vec3(1.0, 0.0, 0.0));
    return 0.5 + 0.495 * vec2(dot(x, normal), -dot(cross(to_eye, x), normal));
}

// GGX reflectance times pi, with `roughness` squared as its alpha and no Fresnel term.
// Source: Walter, Marschner, Li and Torrance, "Microfacet Models for Refraction through Rough Surfaces", 2007.
float ggx(float n_dot_h, float n_dot_l, float n_dot_v, float roughness) {
    float alpha_squared = max(roughness * roughness * roughness * roughness, 1e-6);
    float spread = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
    vec2 cosines = vec2(n_dot_l, n_dot_v);
    vec2 masking = cosines + sqrt(alpha_squared + (1.0 - alpha_squared) * cosines * cosines);
    return alpha_squared / (spread * spread * masking.x * masking.y);
}

// (N.H)^r (|T.H|^r + |B.H|^r), from the half vector in the tangent, bitangent and normal's frame.
float brushing(vec3 half_vector, float roughness) {
    vec3 powers = pow(max(abs(half_vector), 1e-6), vec3(roughness));
    return powers.z * (powers.x + powers.y);
}

// The cosine between the half vector and a strand tilted by `shift`; a highlight peaks where it is 0.
// Source: Scheuermann, "Practical Real-Time Hair Rendering and Shading", 2004.
float strand_cosine(vec3 strand, vec3 normal, vec3 half_vector, float shift) {
    return dot(normalize(strand + shift * normal), half_vector);
}

// Source: Kajiya and Kay, "Rendering Fur with Three Dimensional Textures", 1989.
float strand_highlight(float cosine, float exponent) {
    return pow(max(1.0 - cosine * cosine, 1e-6), 0.5 * exponent);
}

// The cosine at which `strand_highlight` has fallen to a half.
float strand_half_width(float exponent) {
    return sqrt(1.0 - exp2(-2.0 / exponent));
}

#endif
