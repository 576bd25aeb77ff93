#ifndef TRANSPARENCY_GLSL
#define TRANSPARENCY_GLSL

// What the transparent pass leaves: a premultiplied colour, and the buffer depth of its nearest surface.

#include "inputs/frame.glsl"

layout(constant_id = 12) const bool TRANSPARENCY = false;

uniform texture2D transparent_color;
uniform texture2D transparent_depth;

// The layer's border is clear, so it stands for all that lies outside.
ivec2 within_layer(ivec2 pixel) {
    return clamp(pixel, frame.transparent_min, frame.transparent_max - 1);
}

#endif
