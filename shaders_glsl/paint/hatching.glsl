#ifndef HATCHING_GLSL
#define HATCHING_GLSL

// Tone drawn as strokes or dots, on families of parallel rulings that are fixed to the picture or to the surface.

#include "paint/features.glsl"

// A bit for each mode, and for each kind of mark, that some surface uses.
layout(constant_id = 10) const uint HATCH_MODES = 0;
layout(constant_id = 31) const uint HATCH_MARKS = 0;

// The ruling of one family that is nearest to a pixel.
struct Ruling {
    // To its middle, in pixels, with a sign.
    float offset;
    // The same number for the same ruling at any zoom.
    int name;
    // 0 while a zoom is about to bring it in, 1 once it is there.
    float presence;
    // Swells and thins along it, -1..1.
    float pressure;
    // Pixels from one ruling to the next, the offset of the nearest that outlasts a zoom out, and the others' presence.
    float gap;
    float lasting_offset;
    float fade;
    // About 1 where the family cuts the surface squarely, and 0 where it lies along it.
    float squareness;
};

float pressure(float along, int name) {
    float luck = hash(ivec3(name, 1, 0));
    return sin(along * (0.35 + 0.4 * luck) + 40.0 * luck);
}

Ruling screen_ruling(Surface s, float degrees, float spacing, float roughness) {
    vec2 along = direction(radians(-degrees)), pixel = paper_position(s.pixel) * frame.scale;
    vec2 p = vec2(dot(pixel, along), dot(pixel, perpendicular(along))) / spacing;
    p.y += 0.15 * roughness * sin(0.33 * p.x + 0.21 * p.y + degrees);
    int name = int(round(p.y));
    return Ruling((p.y - round(p.y)) * spacing, name, 1.0, pressure(p.x, name), spacing, (p.y - round(p.y)) * spacing, 1.0, 1.0);
}

// Rulings are where parallel planes cut the surface at rest, so they follow its form and need no UVs.
// The planes lie a power of two apart: zooming in adds one between each pair, and moves none.
Ruling surface_ruling(Surface s, float degrees, float spacing) {
    vec3 along = vec3(direction(radians(degrees)), 0.0), across = normalize(vec3(perpendicular(along.xy), 0.45));
    float nominal = rest_pixel(s), rate = max(length(across * s.rest_slope), 0.05 * nominal);
    if (s.rest_slope[0] == vec3(0.0) || s.rest_slope[1] == vec3(0.0)) rate = max(rate, nominal);
    float level = log2(spacing * max(rate, 0.6 * nominal)), step = exp2(floor(level));
    float place = dot(s.rest, across) / step, nearest = round(place);
    float fade = 1.0 - smoothstep(0.25, 0.75, fract(level)), gap = step / rate;
    int name = floatBitsToInt(nearest * step + 4.0);
    float run = dot(s.rest, along) / step;
    float swell = mix(pressure(run, name), pressure(0.5 * run, name), fract(level));
    float lasting = 2.0 * round(0.5 * place);
    return Ruling((place - nearest) * gap, name, nearest == lasting ? 1.0 : fade, swell, gap, (place - lasting) * gap, fade, rate / nominal);
}

Ruling ruling(Surface s, Hatch hatch, float turn, float spacing) {
    if (uses(HATCH_MODES, HatchMode_surface, hatch.mode)) return surface_ruling(s, hatch.angle + turn, spacing);
    if (uses(HATCH_MODES, HatchMode_screen, hatch.mode)) return screen_ruling(s, hatch.angle + turn, spacing, hatch.roughness);
    return Ruling(1e6, 0, 0.0, 0.0, 1.0, 1e6, 0.0, 1.0);
}

// How much of a pixel a line covers. The line is `width` pixels wide and its middle `distance` pixels away.
float line_coverage(float distance, float width) {
    return saturate(min(distance + 0.5, 0.5 * width) - max(distance - 0.5, -0.5 * width));
}

// Each layer crosses the one before, and swells from nothing as the tone passes its share of the range.
float strokes(Surface s, Hatch hatch, float dark, float spacing) {
    float bare = 1.0;
    for (uint layer = 0; layer < hatch.layers; layer++) {
        Ruling line = ruling(s, hatch, 67.0 * float(layer), spacing);
        float luck = hash(ivec3(line.name, layer, 0)) * hatch.roughness;
        float swell = saturate(2.5 * (dark * float(hatch.layers) - float(layer)) - luck) * (0.75 + 0.5 * dark);
        // A family that lies along the surface would cut rings, like the grain of wood.
        swell *= smoothstep(0.35, 0.75, line.squareness);
        float width = swell * line.presence * hatch.width * frame.scale * (1.0 + 0.6 * hatch.roughness * line.pressure);
        bare *= 1.0 - line_coverage(abs(line.offset + 0.25 * spacing * (luck - 0.5 * hatch.roughness)), width);
    }
    return 1.0 - bare;
}

float dot_coverage(vec2 offset, float radius) {
    return saturate(radius + 0.5 - length(offset)) * saturate(2.0 * radius);
}

// Dots lie where two families cross. A stipple's are scattered, and grow in number with the tone.
float stipple(Ruling a, Ruling b, float dark, float width) {
    vec3 luck = unpackUnorm4x8(scramble(uint(a.name) * 0x9e3779b1u + scramble(uint(b.name)))).xyz;
    vec2 room = max(vec2(a.gap, b.gap) - width - 0.5, 0.0);
    float radius = 0.5 * min(width, min(a.gap, b.gap)) * saturate(8.0 * (1.125 * dark - luck.z));
    return dot_coverage(vec2(a.offset, b.offset) + (luck.xy - 0.5) * room, radius * a.presence * b.presence);
}

// A screentone's dots grow in size. As a zoom out takes three in four away, the fourth takes over their area.
float halftone(Ruling a, Ruling b, float dark) {
    float radius = sqrt(a.gap * b.gap) * (sqrt(dark / PI) + 0.25 * smoothstep(0.75, 1.0, dark));
    float fade = min(a.fade, b.fade);
    float lasting = dot_coverage(vec2(a.lasting_offset, b.lasting_offset), radius * sqrt(4.0 - 3.0 * fade * fade));
    return max(lasting, dot_coverage(vec2(a.offset, b.offset), radius * fade));
}

// How much of the pixel is ink. The tone comes from the lights and the base colour, whatever the shading model.
float hatching(Surface s, Lighting light, Hatch hatch) {
    float facing = smooth_facing(light), edge = soft_step(hatch.threshold - facing, light.width);
    float shade = mix(saturate((hatch.threshold - facing) / (hatch.threshold + 1.0)), edge * hatch.tone, hatch.flatness);
    // Light colours are left as bare paper, and skin more readily than others.
    float value = sqrt(luminance(s.base + s.emission));
    float local = saturate(1.0 - (1.35 + 0.35 * skin_likeness(s.base)) * value);
    float dark = 1.0 - (1.0 - shade) * (1.0 - hatch.base * local);
    float spacing = max(hatch.spacing * frame.scale, 2.5), ink = 0.0;
    if (uses(HATCH_MARKS, HatchMark_lines, hatch.mark)) ink = strokes(s, hatch, dark, spacing);
    Ruling a = ruling(s, hatch, 0.0, spacing), b = ruling(s, hatch, 90.0, spacing);
    if (uses(HATCH_MARKS, HatchMark_stipple, hatch.mark)) ink = stipple(a, b, dark, hatch.width * frame.scale);
    if (uses(HATCH_MARKS, HatchMark_halftone, hatch.mark)) ink = halftone(a, b, dark);
    return max(ink, saturate(3.0 * (1.3 - value / max(hatch.solid, 1e-6))) * float(hatch.solid > 0.0 && hatch.mode != HatchMode_off));
}

#endif
