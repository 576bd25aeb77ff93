#ifndef DRAWING_GLSL
#define DRAWING_GLSL

// The surfaces and their ink at a pixel, anti-aliased.

#include "inputs/marks.glsl"

layout(constant_id = 33) const bool RIM_MARKS = false;

uniform utexture2D lit;
uniform utextureBuffer marks;

// A pixel and the neighbour that lies across an edge through it.
struct Split {
    ivec2 pixel, neighbour;
    // How much of the pixel lies on the neighbour's side.
    float share;
    // Premultiplied, with any rim.
    vec4 here, there;
    Ink ink, next_ink;
};

vec4 surface_color(ivec2 pixel, uint rim_mark) {
    Lit texel = unpack_lit(texelFetch(lit, pixel, 0));
    vec4 rim = RIM_MARKS ? unpack_color(rim_mark) : vec4(0.0);
    return vec4(mix(texel.color, rim.rgb, rim.a), float(texel.group != 0u));
}

Split load_split(ivec2 pixel) {
    uvec4 own = texelFetch(marks, marks_index(pixel));
    float share = float(own.z >> 2) / BLEND_STEPS;
    ivec2 neighbour = share > 0.0 ? pixel + neighbour_offset(own.z & 3u) : pixel;
    uvec4 next = texelFetch(marks, marks_index(neighbour));
    return Split(pixel, neighbour, share, surface_color(pixel, own.w), surface_color(neighbour, next.w), unpack_ink(own.xy), unpack_ink(next.xy));
}

vec4 ink_layer(Ink ink) {
    return vec4(unpack_color(ink.color).rgb, 1.0) * ink.alpha;
}

vec4 inked(Split s) {
    vec4 line = ink_layer(s.ink);
    // A line that ends at the edge is at least a pixel wide, so it fills the sliver that this pixel borrows.
    if (s.next_ink.clipped) s.there = over(ink_layer(s.next_ink) / max(unpackUnorm4x8(s.next_ink.color).a, 1.0 - s.share), s.there);
    if (s.ink.clipped) return mix(over(line, s.here), s.there, s.share);
    // A line along the edge hides that sliver first, so what shows beside it is this pixel's own side.
    return over(line, mix(s.here, s.there, s.share * (1.0 - s.ink.alpha / max(unpackUnorm4x8(s.ink.color).a, 0.5))));
}

#endif
