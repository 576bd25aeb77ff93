#ifndef OUTPUT_GLSL
#define OUTPUT_GLSL

// The image being made: the picture or an AOV, as true values or for display.

#include "inputs/frame.glsl"
#include "lib/color.glsl"

// As `Aov` in src/picture.rs.
const uint COLOR = 0, ALBEDO = 1, NORMAL = 2, TANGENT = 3, BITANGENT = 4, SHADING_NORMAL = 5, DEPTH = 6, FACE_ID = 7,
    OBJECT_ID = 8, MATERIAL_ID = 9, LINES = 10;

layout(constant_id = 15) const uint AOV = COLOR;
layout(constant_id = 16) const bool DISPLAY = true;
layout(constant_id = 17) const bool FILTERS = false;

writeonly uniform image2D target;

// sRGB with straight alpha, from linear and premultiplied.
vec4 display_color(vec4 color) {
    return vec4(srgb_from_linear(color.rgb / max(color.a, 1e-6)), color.a);
}

// Lays a premultiplied drawing on the background, and filters it.
vec4 finish(vec4 drawing) {
    vec4 color = over(drawing, premultiply(settings.background.color));
    if (!FILTERS) return DISPLAY ? display_color(color) : color;

    vec4 shown = display_color(color);
    if (settings.filter_.grayscale) shown.rgb = vec3(luminance(shown.rgb));
    if (settings.filter_.negative) shown.rgb = 1.0 - shown.rgb;
    return DISPLAY ? shown : premultiply(vec4(linear_from_srgb(shown.rgb), shown.a));
}

// Writes a pixel of the canvas, if it lies in the region being drawn.
void store(ivec2 pixel, vec4 value) {
    pixel += frame.origin;
    if (all(greaterThanEqual(pixel, frame.region_min)) && all(lessThan(pixel, frame.region_max))) imageStore(target, pixel, value);
}

#endif
