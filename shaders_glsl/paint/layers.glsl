#ifndef LAYERS_GLSL
#define LAYERS_GLSL

// What goes under and over the shading, whatever the model.

#include "paint/features.glsl"

// Keeps the hue, and moves the brightness to the nearest of a few plain tones.
vec3 flatten(vec3 base, Flatten style) {
    float value = max(brightest(base), 1e-5);
    float tone = quantize(sqrt(value), style.tones, 0.02);
    tone = mix(0.5 / float(style.tones), 1.0, tone);
    return style.tones > 1u ? base * tone * tone / value : base;
}

// Patches and a gradient, fixed to the surface at rest.
vec3 pattern(vec3 base, Surface s, Pattern style) {
    vec3 p = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6) * s.rest / style.size;
    float width = max(3.0 * rest_pixel(s) / style.size, style.softness);
    float first = value_noise(p), second = value_noise(1.9 * p.yzx + 5.0);
    float hue = soft_step(first + 0.3 * second - 0.15, width) - soft_step(-first - 0.3 * second - 0.3, width);
    float depth = soft_step(second - 0.4 * first - 0.2, width) - 0.3;
    base = deepen(turn_hue(base, 0.3 * style.amount * hue), 0.4 * style.amount * depth) * (1.0 - 0.16 * style.amount * depth);
    return base * mix(vec3(1.0), style.gradient.rgb, style.gradient.a * saturate(0.5 - s.rest.y));
}

// A drawn sphere: a slanted window, a small glint, and a band of light from below.
float drawn_matcap(vec2 p, float size, float width) {
    vec2 q = mat2(0.87, -0.5, 0.5, 0.87) * (p - vec2(-0.32, 0.42));
    vec2 corner = abs(q) - size * vec2(0.75, 0.2);
    float window = 0.2 * size - length(max(corner, 0.0)) - min(max(corner.x, corner.y), 0.0);
    float glint = 0.25 * size - distance(p, vec2(0.2, 0.62));
    float bounce = min(length(p - vec2(-0.12, 0.2)) - 0.98, 0.93 - length(p));
    return max(soft_step(max(window, glint), width), 0.4 * soft_step(bounce, width));
}

vec3 reflection(vec3 color, Surface s, Lighting light, Reflection style) {
    vec3 middle = half_vector(s, light), to_eye = towards_eye(s.position);
    vec3 facet = unit_or(cross(s.position_slope[1], s.position_slope[0]), s.normal);
    float edge = cos(style.size * 0.5 * PI), blur = style.softness * (1.0 - edge);
    float amount = 0.0;
    if (style.mode == ReflectionMode_highlight) {
        amount = light.reach * soft_step(dot(s.shading_normal, middle) - edge, max(cosine_width(s, middle), blur));
    } else if (style.mode == ReflectionMode_matcap) {
        float width = max(length(s.normal_slope[0]) + length(s.normal_slope[1]), 0.3 * style.softness);
        amount = drawn_matcap(s.shading_normal * axes_around(to_eye), 2.0 * style.size, width);
    } else if (style.mode == ReflectionMode_facets) {
        amount = light.reach * steps(dot(facet, middle), 3, edge, 0.5 * (1.0 - edge), max(blur, 0.1 * (1.0 - edge)));
    }
    return mix(color, style.color.rgb * light.color * mix(vec3(1.0), sqrt(s.base), style.tint), amount * style.color.a);
}

vec3 fresnel(vec3 color, Surface s, Fresnel style) {
    vec3 to_eye = towards_eye(s.position);
    float amount = soft_step(style.size - dot(s.shading_normal, to_eye), max(cosine_width(s, to_eye), style.softness));
    return mix(color, style.color.rgb, amount * style.color.a);
}

// Light that has travelled under the surface shows just inside the shade.
vec3 subsurface(vec3 color, Surface s, Lighting light, Subsurface style, float threshold) {
    float past = (threshold - light.facing.x) / style.width;
    float glow = exp(-(past > 0.0 ? 2.0 : 30.0) * past * past) * light.reach;
    return mix(color, deepen(s.base, 0.6) * style.color.rgb, glow * style.color.a);
}

vec3 shifter(vec3 color, Shifter style) {
    vec3 shown = srgb_from_linear(turn_hue(color, radians(style.hue))) + style.rgb;
    return linear_from_srgb(mix(shown, fract(shown), greaterThan(abs(shown - 0.5), vec3(0.5001))));
}

// Pigment gathers unevenly: in clouds that stay with the surface, and in the hollows of the paper.
vec3 wash(vec3 color, Surface s, Watercolor style) {
    float clouds = value_noise(9.0 * s.rest) + 0.6 * value_noise(23.0 * s.rest.zxy + 3.0);
    float grains = tooth(s.pixel + vec2(frame.origin), settings.paper.size * frame.scale, float(frame.paper_period));
    float density = style.density + 0.6 * style.turbulence * clouds - 0.7 * style.granulation * grains;
    return linear_from_srgb(pigment(srgb_from_linear(color), density));
}

#endif
