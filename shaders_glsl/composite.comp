#version 460

// Puts the surfaces, their ink and the transparent layer together, anti-aliased.

#include "inputs/marks.glsl"
#include "inputs/output.glsl"
#include "inputs/tiled.glsl"
#include "inputs/transparency.glsl"

uniform utexture2D lit;
uniform utextureBuffer marks;

vec4 surface_color(ivec2 pixel) {
    return AOV == LINES ? vec4(0.0) : unpack_lit(texelFetch(lit, pixel, 0)).color;
}

vec4 ink_color(Ink ink) {
    return vec4(unpack_color(ink.color).rgb, 1.0) * ink.alpha;
}

void main() {
    ivec2 pixel;
    if (!tile_pixel(pixel)) return;
    uvec4 own = texelFetch(marks, marks_index(pixel));
    float share = float(own.z >> 2) / BLEND_STEPS;
    ivec2 neighbour = share > 0.0 ? pixel + neighbour_offset(own.z & 3u) : pixel;
    Ink ink = unpack_ink(own.xy), next_ink = unpack_ink(texelFetch(marks, marks_index(neighbour)).xy);
    vec4 here = surface_color(pixel), there = surface_color(neighbour), line = ink_color(ink);

    // A line that ends at the edge is at least a pixel wide, so it fills the sliver that this pixel borrows.
    float next_coverage = unpackUnorm4x8(next_ink.color).a;
    if (next_ink.clipped) there = over(ink_color(next_ink) / max(next_coverage, 1.0 - share), there);
    if (ink.clipped) here = over(line, here);
    // A line along the edge hides that sliver first, so what shows beside it is this pixel's own side.
    if (!ink.clipped) share *= 1.0 - ink.alpha / max(unpackUnorm4x8(ink.color).a, 0.5);
    vec4 color = mix(here, there, share);
    if (!ink.clipped) color = over(line, color);

    if (TRANSPARENCY && AOV == COLOR) {
        vec4 glass = mix(texelFetch(transparent_color, pixel, 0), texelFetch(transparent_color, neighbour, 0), share);
        bool ink_in_front = ink.nearness > nearness(view_depth(texelFetch(transparent_depth, pixel, 0).r));
        color = over(ink_in_front ? glass * (1.0 - ink.alpha) : glass, color);
    }
    store(pixel, AOV == COLOR ? finish(color) : DISPLAY ? display_color(color) : color);
}
