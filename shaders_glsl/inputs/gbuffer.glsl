#ifndef GBUFFER_GLSL
#define GBUFFER_GLSL

// Reading the G-buffer.

#include "inputs/surface.glsl"

uniform texture2D depth_buffer;
uniform utexture2D gbuffer;
uniform utexture2D gbuffer_extras;
uniform utexture2D gbuffer_details;

// Returns whether a surface covers the pixel. If none does, `s` is harmless: draw 0, very far away.
bool load_surface(ivec2 pixel, out Surface s) {
    float depth = texelFetch(depth_buffer, pixel, 0).r;
    bool covered = depth > 0.0;
    uvec4 bits = covered ? texelFetch(gbuffer, pixel, 0) : uvec4(0);
    uvec4 extras = EXTRAS ? texelFetch(gbuffer_extras, pixel, 0) : uvec4(0);
    uvec4 details = DETAILS && covered ? texelFetch(gbuffer_details, pixel, 0) : uvec4(0);
    s = unpack_surface(vec2(pixel) + 0.5, covered ? view_depth(depth) : 1e4 * frame.far, bits, extras, details);
    return covered;
}

// Whether an edge between the two would show without anti-aliasing.
bool colors_differ(Surface a, Surface b) {
    return brightest(abs(a.shown_base - b.shown_base)) > 0.1;
}

// A fold is measured this many pixels to either side.
int fold_reach() {
    return max(int(round(4.0 * frame.scale)), 1);
}

#endif
