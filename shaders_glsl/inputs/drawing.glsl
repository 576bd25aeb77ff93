#ifndef DRAWING_GLSL
#define DRAWING_GLSL

// The surfaces and their ink at a pixel, anti-aliased.

#include "inputs/marks.glsl"

uniform utextureBuffer marks;
uniform utextureBuffer rim_marks;

// A pixel and the neighbour that lies across an edge through it.
struct Split {
    ivec2 pixel, neighbour;
    // How much of the pixel lies on the neighbour's side.
    float share;
    // Premultiplied, with any rim.
    vec4 here, there;
    Ink ink, next_ink;
};

vec4 surface_color(ivec2 pixel, uvec4 its_marks) {
    vec4 color = lit_color(its_marks);
    vec4 rim = RIMS > 0u ? unpack_color(texelFetch(rim_marks, marks_index(pixel)).r) : vec4(0.0);
    return vec4(mix(color.rgb, rim.rgb, rim.a), color.a);
}

Split load_split(ivec2 pixel) {
    uvec4 own = texelFetch(marks, marks_index(pixel));
    float share = float(own.w >> SHARE_SHIFT) / BLEND_STEPS;
    ivec2 neighbour = share > 0.0 ? pixel + neighbour_offset(own.w >> SIDE_SHIFT & 3u) : pixel;
    uvec4 next = texelFetch(marks, marks_index(neighbour));
    return Split(pixel, neighbour, share, surface_color(pixel, own), surface_color(neighbour, next), unpack_ink(own.xy), unpack_ink(next.xy));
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
