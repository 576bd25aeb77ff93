#ifndef TRANSPARENCY_GLSL
#define TRANSPARENCY_GLSL

// What the transparent pass leaves: a premultiplied colour, and the buffer depth of its nearest surface.

layout(constant_id = 12) const bool TRANSPARENCY = false;

uniform texture2D transparent_color;
uniform texture2D transparent_depth;

#endif
