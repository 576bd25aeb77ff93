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
    return Ruling((p.y - round(p.y)) * spacing, name, 1.0, pressure(p.x, name));
}

// Rulings are where parallel planes cut the surface at rest, so they follow its form and need no UVs.
// The planes lie a power of two apart: zooming in adds one between each pair, and moves none.
Ruling surface_ruling(Surface s, float degrees, float spacing) {
    vec3 along = vec3(direction(radians(degrees)), 0.0), across = normalize(vec3(perpendicular(along.xy), 0.45));
    float nominal = rest_pixel(s), rate = max(length(across * s.rest_slope), 0.05 * nominal);
    if (s.rest_slope[0] == vec3(0.0) || s.rest_slope[1] == vec3(0.0)) rate = max(rate, nominal);
    float level = log2(1.3 * spacing * max(rate, 0.6 * nominal)), step = exp2(floor(level));
    float place = dot(s.rest, across) / step, nearest = round(place);
    float presence = mod(nearest, 2.0) == 0.0 ? 1.0 : 1.0 - smoothstep(0.25, 0.75, fract(level));
    int name = floatBitsToInt(nearest * step + 4.0);
    float run = dot(s.rest, along) / step;
    return Ruling((place - nearest) * step / rate, name, presence, mix(pressure(run, name), pressure(0.5 * run, name), fract(level)));
}

Ruling ruling(Surface s, Hatch hatch, float turn, float spacing) {
    if (uses(HATCH_MODES, HatchMode_surface, hatch.mode)) return surface_ruling(s, hatch.angle + turn, spacing);
    if (uses(HATCH_MODES, HatchMode_screen, hatch.mode)) return screen_ruling(s, hatch.angle + turn, spacing, hatch.roughness);
    return Ruling(1e6, 0, 0.0, 0.0);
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
        float swell = saturate(2.5 * (dark * float(hatch.layers) - float(layer)) - luck);
        float width = swell * line.presence * hatch.width * frame.scale * (1.0 + 0.6 * hatch.roughness * line.pressure);
        bare *= 1.0 - line_coverage(abs(line.offset + 0.25 * spacing * (luck - 0.5 * hatch.roughness)), width);
    }
    return 1.0 - bare;
}

// Dots lie where two families cross. A screentone's dots grow with the tone; a stipple's grow in number.
float dots(Surface s, Hatch hatch, float dark, float spacing, bool stipple) {
    Ruling a = ruling(s, hatch, 0.0, spacing), b = ruling(s, hatch, 90.0, spacing);
    vec2 offset = vec2(a.offset, b.offset);
    float radius = spacing * (sqrt(dark / PI) + 0.25 * smoothstep(0.75, 1.0, dark));
    if (stipple) {
        vec3 luck = unpackUnorm4x8(scramble(uint(a.name) * 0x9e3779b1u + scramble(uint(b.name)))).xyz;
        radius = min(0.5 * hatch.width * frame.scale, 0.5 * spacing) * saturate(8.0 * (1.125 * dark - luck.z));
        offset += (luck.xy - 0.5) * max(spacing - hatch.width * frame.scale - 0.5, 0.0);
    }
    radius *= a.presence * b.presence;
    return saturate(radius + 0.5 - length(offset)) * saturate(2.0 * radius);
}

// How much of the pixel is ink. The tone comes from the lights and the base colour, whatever the shading model.
float hatching(Surface s, Lighting light, Hatch hatch) {
    float facing = smooth_facing(light), edge = soft_step(hatch.threshold - facing, light.width);
    float shade = mix(saturate((hatch.threshold - facing) / (hatch.threshold + 1.0)), edge * hatch.tone, hatch.flatness);
    float dark = 1.0 - (1.0 - shade) * (1.0 - hatch.base * saturate(1.15 - 1.5 * sqrt(luminance(s.base))));
    float spacing = max(hatch.spacing * frame.scale, 2.5), ink = 0.0;
    if (uses(HATCH_MARKS, HatchMark_lines, hatch.mark)) ink = strokes(s, hatch, dark, spacing);
    if (uses(HATCH_MARKS, HatchMark_stipple, hatch.mark)) ink = dots(s, hatch, dark, spacing, true);
    if (uses(HATCH_MARKS, HatchMark_halftone, hatch.mark)) ink = dots(s, hatch, dark, spacing, false);
    return ink;
}

#endif
