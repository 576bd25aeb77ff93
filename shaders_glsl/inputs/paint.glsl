#ifndef PAINT_GLSL
#define PAINT_GLSL

// The colour of a surface under its style. Opaque and transparent surfaces both come through here.

#include "inputs/lights.glsl"
#include "lib/hatching.glsl"
#include "lib/shading.glsl"

// A bit for each shading model, and for each hatch mode, that some surface uses.
layout(constant_id = 9) const uint SHADING_MODELS = 0;
layout(constant_id = 10) const uint HATCH_MODES = 0;

// Whether `chosen` is `option`, in a form that compiles to nothing where the frame uses all or none of it.
bool uses(uint used, uint option, uint chosen) {
    return (used >> option & 1u) != 0u && (used == 1u << option || chosen == option);
}

vec3 styled_base(vec3 base, Base style) {
    base = max(mix(vec3(luminance(base)), base, style.saturation), 0.0);
    return mix(base, style.color.rgb, style.color.a) * style.tint.rgb;
}

// 0 in the darkest tone, 1 in the lightest.
float cel_tone(Lighting light, Cel cel) {
    float spacing = cel.spread * (1.0 - cel.threshold) / max(float(cel.levels) - 1.0, 1.0);
    float tone = steps(light.facing, cel.levels, cel.threshold, spacing, max(light.width, cel.softness));
    return cel.levels > 1u ? tone * light.reach : 1.0;
}

vec3 paint_cel(Surface s, Lighting light, Cel cel) {
    return mix(shade_color(s.base, cel.shade.rgb, cel.saturation), s.base * light.color, cel_tone(light, cel));
}

vec3 paint_gooch(Surface s, Lighting light, Gooch style) {
    float facing = min(light.facing, light.facing * light.reach);
    return gooch(s.base, style.cool.rgb, style.warm.rgb * light.color, style.alpha, style.beta, 0.5 + 0.5 * facing);
}

vec3 paint_mtoon(Surface s, Lighting light, float ambient) {
    float lit = mtoon_ramp(light.facing, s.shift, draws[s.draw].toony, light.width) * light.reach;
    return mix(mix(s.shade, s.base, lit) * light.color, s.base, ambient);
}

float hair_lobe(float cosine, float exponent, float sharpness, float width) {
    float half_width = strand_half_width(exponent);
    float sharp = soft_step(half_width - abs(cosine), max(width, half_width * (1.0 - sharpness)));
    return mix(strand_highlight(cosine, exponent), sharp, saturate(2.0 * sharpness));
}

vec3 hair_highlights(Surface s, Lighting light, Hair hair) {
    vec3 up = world_up();
    uint along = draws[s.draw].hair_direction;
    vec3 combed = unit_or(up - s.normal * dot(up, s.normal), s.tangent.xyz);
    vec3 strand = along == HairDirection_tangent ? s.tangent.xyz : along == HairDirection_bitangent ? bitangent(s) : combed;
    // Shifts run towards the crown, whichever way the UVs run.
    float upward = clamp(4.0 * dot(strand, up), -1.0, 1.0);
    vec3 world_normal = mat3(frame.world_from_view) * s.normal;
    float around = hair.strands * atan(world_normal.x, world_normal.z + 1e-9) / TAU;
    float jitter = hair.noise * value_noise(around, 7);

    vec3 half_vector = unit_or(light.to_light + towards_eye(s.position), s.normal);
    float width = (length(s.normal_slope[0]) + length(s.normal_slope[1])) * (0.7 + 0.3 * hair.noise * hair.strands);
    float first = strand_cosine(strand, s.normal, half_vector, upward * hair.shift + jitter);
    float second = strand_cosine(strand, s.normal, half_vector, upward * hair.second_shift + 1.5 * jitter);
    vec3 glint = hair.color.rgb * hair.color.a * hair_lobe(first, hair.exponent, hair.sharpness, width);
    vec3 sheen = s.base * hair.second_strength * hair_lobe(second, hair.second_exponent, hair.sharpness, width);
    return light.color * (glint * mix(vec3(1.0), sqrt(s.base), hair.tint) + sheen);
}

// 0 where the lights leave the paper bare, 1 where it is darkest.
float darkness(Surface s, Lighting light, Hatch hatch) {
    float facing = mix(min(light.facing, -0.1), light.facing, light.reach);
    float shade = saturate((hatch.threshold - facing) / (hatch.threshold + 1.0));
    return 1.0 - (1.0 - shade) * (1.0 - hatch.base * (1.0 - sqrt(luminance(s.base))));
}

// Each layer crosses the one before, and swells from nothing as the tone passes its share of the range.
float cross_hatching(vec2 pixel, float dark, Hatch hatch) {
    float bare = 1.0;
    for (uint layer = 0; layer < hatch.layers; layer++) {
        float swell = saturate(2.0 * (dark * float(hatch.layers) - float(layer)));
        float angle = radians(-hatch.angle - 67.0 * float(layer));
        float width = swell * hatch.width * frame.scale;
        bare *= 1.0 - hatch_layer(pixel, angle, max(hatch.spacing * frame.scale, 2.5), width, hatch.roughness, int(layer));
    }
    return 1.0 - bare;
}

vec3 paint(Surface s) {
    Style style = style_of(s.draw);
    uint model = draws[s.draw].shading_model;
    Lighting light = gather_lights(s, style.shadow);
    light.facing -= style.shading.occlusion * (1.0 - s.occlusion);
    Surface plain = s;
    s.base = styled_base(s.base, style.base);
    s.shade = styled_base(s.shade, style.base);

    vec3 color = s.base;
    bool hair = uses(SHADING_MODELS, ShadingModel_hair, model);
    if (hair || uses(SHADING_MODELS, ShadingModel_cel, model)) color = paint_cel(s, light, style.cel);
    if (uses(SHADING_MODELS, ShadingModel_gooch, model)) color = paint_gooch(s, light, style.gooch);
    if (uses(SHADING_MODELS, ShadingModel_mtoon, model)) color = paint_mtoon(s, light, style.mtoon.ambient);
    if (hair) color += hair_highlights(s, light, style.hair) * cel_tone(light, style.cel);
    if (!uses(SHADING_MODELS, ShadingModel_flat, model)) color += s.emission;

    Hatch hatch = style.hatch;
    if (uses(HATCH_MODES, HatchMode_screen, hatch.mode)) {
        float ink = cross_hatching(paper_position(s.pixel) * frame.scale, darkness(plain, light, hatch), hatch);
        color = mix(color, hatch.color.rgb, ink * hatch.color.a);
    }
    return color;
}

#endif
