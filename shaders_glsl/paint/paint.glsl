#ifndef PAINT_GLSL
#define PAINT_GLSL

// The colour of a surface under its style. Opaque and transparent surfaces both come through here.

#include "inputs/ink_color.glsl"
#include "paint/hatching.glsl"
#include "paint/layers.glsl"
#include "paint/matcap.glsl"
#include "paint/models.glsl"
#include "custom/shading.glsl"

// A bit for each shading model that some surface uses.
layout(constant_id = 9) const uint SHADING_MODELS = 0;

// `CHANGED_` says whether any style differs in a section from the defaults, which are all off.
vec3 underpainting(vec3 base, Surface s, Style style) {
    if (CHANGED_flatten) base = flatten(base, style.flatten);
    if (CHANGED_base) base = styled_base(base, style.base);
    return CHANGED_pattern ? pattern(base, s, style.pattern) : base;
}

vec3 paint(Surface plain) {
    Style style = style_of(plain.draw);
    uint model = draw_of(plain.draw).shading_model;
    Lighting light = gather_lights(plain, style.shadow);
    light.facing -= style.shading.occlusion * (1.0 - plain.occlusion);
    Surface s = plain;
    s.base = underpainting(s.base, s, style);
    s.shade = underpainting(s.shade, s, style);

    vec3 color = s.base;
    #define SHADE_WITH(name) if (uses(SHADING_MODELS, ShadingModel_##name, model)) color = paint_##name(s, light, style);
    EACH_MODEL(SHADE_WITH)
    color = run_custom_shade(s, light, color);
    float terminator = uses(SHADING_MODELS, ShadingModel_mtoon, model) ? max(-s.shift, SHADOW_COUNT > 0u ? OWN_SHADE : -2.0) : style.cel.threshold;
    if (CHANGED_subsurface) color = subsurface(color, s, light, style.subsurface, terminator);
    if (has_matcap(s.draw)) color = painted_reflection(color, s, style.reflection);
    else if (CHANGED_reflection) color = reflection(color, s, light, style.reflection);
    if (CHANGED_fresnel) color = fresnel(color, s, style.fresnel);
    if (!uses(SHADING_MODELS, ShadingModel_flat, model)) color += s.emission * style.shading.emission;
    if (CHANGED_shifter) color = shifter(color, style.shifter);
    if (CHANGED_watercolor) color = wash(color, s, style.watercolor);
    if (HATCH_MODES > 1u << HatchMode_off) {
        color = mix(color, style.hatch.color.rgb, style.hatch.color.a * hatching(plain, light, style.hatch));
    }
    if (CHANGED_detail) color = mix(color, style.detail.color.rgb, style.detail.color.a * s.detail);
    if (HULLS && draw_of(s.draw).hull_width > 0.0) color = ink_color(style.lines.silhouette.color.rgb, plain.base, s.draw);
    return color;
}

#endif
