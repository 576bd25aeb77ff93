#version 460

// Puts the surfaces, their ink and the transparent layer together, on the background and the paper.

#include "inputs/drawing.glsl"
#include "inputs/gbuffer.glsl"
#include "inputs/output.glsl"
#include "inputs/tiled.glsl"
#include "inputs/transparency.glsl"

layout(constant_id = 34) const bool WET = false;

// Display values, premultiplied.
uniform sampler2D wet_wash;

vec4 wash_at(vec2 pixel) {
    return textureLod(wet_wash, clamp(pixel, vec2(frame.area_min) + 0.5, vec2(frame.area_max) - 0.5) / vec2(frame.canvas_size), 0.0);
}

// The draw at a pixel or, on the background, the first that a spiral out from it meets.
uint draw_near(ivec2 pixel) {
    Surface s;
    bool found = false;
    for (int i = 0; i < 16 && !found; i++) {
        found = load_surface(within_area(pixel + ivec2(round(direction(2.4 * float(i)) * 0.7 * float(i) * frame.scale))), s);
    }
    return s.draw;
}

// Wet colour strays from its place, bleeds in patches, and dries darker along its edges.
vec4 watercolor(ivec2 pixel) {
    vec2 center = vec2(pixel) + 0.5, place = paper_position(center);
    Watercolor style = style_of(VARIED_watercolor ? draw_near(pixel) : 0u).watercolor;
    vec2 stray = vec2(value_noise(place / 11.0, 3), value_noise(place / 11.0, 4));
    vec2 middle = center + style.wobble * frame.scale * stray;
    float wetness = smoothstep(0.0, 0.7, value_noise(place / 55.0, 5));
    vec2 arm = direction(0.8 * PI * stray.x) * (2.5 + style.bleed * wetness) * frame.scale;

    vec4 own = wash_at(middle);
    mat4 around = mat4(wash_at(middle + arm), wash_at(middle - arm), wash_at(middle + perpendicular(arm)), wash_at(middle - perpendicular(arm)));
    vec4 mean = around * vec4(0.25);
    float edge = saturate(3.0 * distance(own, mean)) * (1.0 - wetness * saturate(style.bleed));
    // A painter lets like colours run together, and keeps eyes and other sharp details dry.
    vec4 color = mix(own, mean, 0.8 * wetness * saturate(style.bleed) * saturate(1.3 - 3.0 * distance(own.rgb, mean.rgb)));
    return premultiply(vec4(linear_from_srgb(pigment(unpremultiply(color).rgb, 1.0 + style.edges * edge)), color.a));
}

void main() {
    ivec2 pixel;
    tile_pixel(pixel);
    Split split = load_split(pixel);
    if (AOV == LINES) split.here = split.there = vec4(0.0);
    if (WET && AOV == COLOR) split.here = split.there = watercolor(pixel);
    // A glow brighter than white would outweigh the ink or the neighbour that shares its pixel.
    if (split.share + split.ink.alpha > 0.0) split.here = min(split.here, 1.0);
    split.there = min(split.there, 1.0);
    vec4 color = inked(split);

    if (TRANSPARENCY && AOV == COLOR) {
        vec4 glass = mix(texelFetch(transparent_color, within_layer(pixel), 0), texelFetch(transparent_color, within_layer(split.neighbour), 0), split.share);
        // The soft fringe of a hair card lies level with the line round its solid part, and goes under it.
        float depth = view_depth(texelFetch(transparent_depth, within_layer(pixel), 0).r);
        bool ink_in_front = split.ink.nearness > nearness(depth + 4.0 * frame.scale * pixel_size(depth));
        color = over(ink_in_front ? glass * (1.0 - split.ink.alpha) : glass, color);
    }
    store(pixel, AOV == COLOR ? finish(color, vec2(pixel + frame.origin) + 0.5) : DISPLAY ? display_color(color) : color);
}
