#ifndef MODELS_GLSL
#define MODELS_GLSL

// The shading models. Each is a function `paint_NAME` from a surface, its light and its style to a colour.

#include "paint/ramp.glsl"

// 0 in the darkest tone, 1 in the lightest.
float cel_tone(Lighting light, Cel cel) {
    float spacing = cel.spread * (1.0 - cel.threshold) / max(float(cel.levels) - 1.0, 1.0);
    #define TONE(facing) steps(facing, cel.levels, cel.threshold, spacing, max(light.width, cel.softness))
    return LIGHT_COUNT > 1u ? SHADOWED(light, TONE) : cel.levels > 1u ? TONE(light.facing.x) * light.reach : 1.0;
}

vec3 paint_cel(Surface s, Lighting light, Style style) {
    Cel cel = style.cel;
    float skin = cel.skin_shade.a * skin_likeness(s.base);
    vec3 shade = shade_color(s.base, mix(cel.shade.rgb, cel.skin_shade.rgb, skin), cel.saturation * (1.0 - 0.7 * skin));
    vec3 color = mix(shade, s.base * light.color, cel_tone(light, cel));
    #define RAMP(facing) ramp_color(s.draw, 0.5 + 0.5 * facing, 0.5 * max(light.width, cel.softness))
    if (has_ramp(s.draw)) color = s.base * light.color * SHADOWED(light, RAMP);
    return color;
}

// A term's tint replaces the colour under it as far as its alpha says.
vec3 phong_term(PhongTerm term, vec3 color) {
    return term.intensity * mix(color, term.tint.rgb, term.tint.a);
}

// Source: Blinn, "Models of Light Reflection for Computer Synthesized Pictures", 1977.
vec3 paint_phong(Surface s, Lighting light, Style style) {
    Phong phong = style.phong;
    #define DIFFUSE(facing) quantize(facing, phong.diffuse_levels, light.width)
    vec3 middle = half_vector(s, light);
    float cosine = max(dot(s.shading_normal, middle), 1e-4), gloss = pow(cosine, phong.shininess);
    float specular = quantize(gloss, phong.specular_levels, phong.shininess * gloss / cosine * cosine_width(s, middle));
    specular *= style.shading.highlights * light.reach * soft_step(light.facing.x, light.width);
    vec3 direct = phong_term(phong.diffuse, s.base) * SHADOWED(light, DIFFUSE) + phong_term(phong.specular, vec3(1.0)) * specular;
    return phong_term(phong.ambient, s.base) + direct * light.color;
}

vec3 paint_gooch(Surface s, Lighting light, Style style) {
    Gooch look = style.gooch;
    float width = 0.5 * max(light.width, look.softness);
    #define WARMTH(facing) quantize(0.5 + 0.5 * facing, look.levels, width)
    light.facing.y = max(light.facing.y, min(light.facing.x, -0.1));
    float warmth = SHADOWED(light, WARMTH);
    vec3 cool = look.cool.rgb, warm = look.warm.rgb * light.color;
    if (has_ramp(s.draw)) cool = warm = ramp_color(s.draw, warmth, width);
    return gooch(s.base, cool, warm, look.alpha, look.beta, warmth);
}

float heat_at(uint draw, vec3 position, vec3 normal, float by_distance) {
    vec2 sum = vec2(0.0, 1e-6);
    for (uint i = 0; i < LIGHT_COUNT; i++) {
        float angle = 0.5 + 0.5 * dot(normal, direction_to(lamps[i], position));
        if (shines_on(i, draw)) sum += vec2(mix(angle, 1.0 - remoteness(lamps[i], position), by_distance), 1.0);
    }
    return sum.x / sum.y;
}

vec3 paint_heat(Surface s, Lighting light, Style style) {
    Heat look = style.heat;
    float heat = heat_at(s.draw, s.position, s.shading_normal, look.distance);
    float width = look.contrast * length(heat - vec2(
        heat_at(s.draw, s.position + s.position_slope[0], s.shading_normal + s.normal_slope[0], look.distance),
        heat_at(s.draw, s.position + s.position_slope[1], s.shading_normal + s.normal_slope[1], look.distance)));
    // In its cast shadow, the best light counts as if it had just set.
    float lost = 0.5 * max(light.facing.x + 0.1, 0.0) * (1.0 - look.distance) / max(float(LIGHT_COUNT), 1.0);
    #define HEAT(value) quantize(0.5 + look.contrast * (value - look.middle), look.levels, width)
    heat = SHADOW_COUNT > 0u ? mix(HEAT(heat - lost), HEAT(heat), light.reach) : HEAT(heat);
    // After the cut into tones, or a texture's grain would fray their borders.
    heat = saturate(heat - look.contrast * look.base * (1.0 - sqrt(luminance(s.base))));
    return has_ramp(s.draw) ? ramp_color(s.draw, heat, width) : mix(look.cold.rgb, look.warm.rgb, heat);
}

float hair_lobe(float cosine, float exponent, float sharpness, float width) {
    float half_width = strand_half_width(exponent);
    float sharp = soft_step(half_width - abs(cosine), max(width, half_width * (1.0 - sharpness)));
    return mix(strand_highlight(cosine, exponent), sharp, saturate(2.0 * sharpness));
}

// Noise that is the same all along a strand, taking strands to hang from above the middle of the head.
// Returns its value, and how much that changes across a pixel.
vec2 strand_noise(Surface s, vec2 crown, float strands) {
    vec2 offset = s.rest.xz - crown;
    float place = strands * atan(offset.x, offset.y + 1e-9) / TAU;
    float rate = strands / TAU * rest_pixel(s) / max(length(offset), 1e-4);
    // Straight runs between random heights give the zigzag of a drawn highlight.
    vec2 heights = 2.0 * vec2(hash(ivec3(floor(place), 0, 7)), hash(ivec3(floor(place) + 1.0, 0, 7))) - 1.0;
    return vec2(mix(heights.x, heights.y, fract(place)), abs(heights.y - heights.x) * rate) * saturate(1.5 - 3.0 * rate);
}

vec3 paint_hair(Surface s, Lighting light, Style style) {
    Hair hair = style.hair;
    vec3 up = world_up(), normal = s.shading_normal;
    uint along = draw_of(s.draw).hair_direction;
    vec3 flow = along == HairDirection_tangent ? s.tangent.xyz : along == HairDirection_bitangent ? bitangent(s) : up;
    vec3 strand = unit_or(flow - normal * dot(flow, normal), s.tangent.xyz);
    // Shifts are measured from the crown, whichever way the UVs run.
    float upward = clamp(4.0 * dot(strand, up), -1.0, 1.0);
    vec2 jitter = hair.noise * strand_noise(s, draw_of(s.draw).crown, float(hair.strands));
    jitter.x += 0.5 * hair.shift_map_strength * s.shift;

    vec3 middle = half_vector(s, light);
    float width = cosine_width(s, strand) + jitter.y + 0.004;
    float first = strand_cosine(strand, normal, middle, -upward * (hair.shift + jitter.x));
    float second = strand_cosine(strand, normal, middle, -upward * (hair.second_shift + jitter.x));
    vec3 glint = hair.color.rgb * hair.color.a * hair_lobe(first, hair.exponent, hair.sharpness, width);
    vec3 sheen = s.base * hair.second_strength * hair_lobe(second, hair.second_exponent, hair.sharpness, width);
    vec3 highlights = style.shading.highlights * light.color * (glint * mix(vec3(1.0), sqrt(s.base), hair.tint) + sheen);
    return paint_cel(s, light, style) + highlights * cel_tone(light, style.cel);
}

vec3 paint_anisotropic(Surface s, Lighting light, Style style) {
    Anisotropic look = style.anisotropic;
    vec3 normal = s.shading_normal, middle = half_vector(s, light) * mat3(s.tangent.xyz, bitangent(s), normal);
    float lambert = max(smooth_facing(light), 0.0), n_dot_v = saturate(dot(normal, towards_eye(s.position)));
    vec3 reflected = s.base * (1.0 - look.ambient) + style.shading.highlights * look.specular * ggx(saturate(middle.z), lambert, n_dot_v, look.roughness);
    return s.base * look.ambient + light.color * reflected * lambert * mix(1.0, brushing(middle, look.roughness), look.strength);
}

// With shadows on, an MToon form is in its own shade below this cosine.
const float OWN_SHADE = 0.1;

vec3 paint_mtoon(Surface s, Lighting light, Style style) {
    #define LIT(facing) mtoon_ramp(facing, s.shift, draw_of(s.draw).toony, light.width)
    float lit = LIGHT_COUNT > 1u ? SHADOWED(light, LIT) : LIT(light.facing.x) * light.reach;
    // A shift can light the far side of a form, which its own shadow covers. The normal draws that more cleanly.
    if (SHADOW_COUNT > 0u) lit *= 1.0 - style.shadow.receive * soft_step(OWN_SHADE - light.facing.x, light.width);
    return mix(mix(s.shade, s.base, lit) * light.color, s.base, style.mtoon.ambient);
}

#endif
