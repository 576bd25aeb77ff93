#ifndef OUTPUT_GLSL
#define OUTPUT_GLSL

// The image being made: the picture or an AOV, as true values or for display.

#include "inputs/frame.glsl"
#include "lib/color.glsl"
#include "lib/math.glsl"
#include "lib/noise.glsl"

// As `Aov` in src/picture.rs.
const uint COLOR = 0, ALBEDO = 1, NORMAL = 2, TANGENT = 3, BITANGENT = 4, SHADING_NORMAL = 5, DEPTH = 6, FACE_ID = 7,
    OBJECT_ID = 8, MATERIAL_ID = 9, LINES = 10, SILHOUETTE_FIELD = 11, ISLAND_ID = 12;

layout(constant_id = 15) const uint AOV = COLOR;
layout(constant_id = 16) const bool DISPLAY = true;
// Whether anything is done after the drawing is laid on a plain colour.
layout(constant_id = 17) const bool FILTERS = false;
layout(constant_id = 22) const bool PAPER = false;

layout(constant_id = 61) const bool BACKGROUND_IMAGE = false;

writeonly uniform image2D target;
uniform sampler2D background_image;

vec4 background(vec2 picture_pixel) {
    Background style = settings.background;
    if (!FILTERS) return premultiply(style.color);
    vec2 heading = direction(radians(-style.angle)), size = vec2(frame.picture_size);
    float along = 0.5 + dot(picture_pixel - 0.5 * size, heading) / dot(size, abs(heading));
    vec3 color = mix(style.color.rgb, style.gradient.rgb, along * style.gradient.a);
    if (BACKGROUND_IMAGE) {
        vec2 texels = vec2(textureSize(background_image, 0));
        float zoom = max(size.x / texels.x, size.y / texels.y);
        vec4 image = textureLod(background_image, 0.5 + (picture_pixel - 0.5 * size) / (zoom * texels), -log2(zoom));
        color = mix(color, image.rgb, image.a);
    }
    return premultiply(vec4(color, style.color.a));
}

// The paper's tooth at a pixel of the picture, about -1..1.
float paper_grain(vec2 picture_pixel) {
    return tooth(picture_pixel, settings.paper.size * frame.scale, float(frame.paper_period));
}

vec3 filtered(vec3 shown, Filters filters) {
    if (filters.grayscale) shown = vec3(luminance(shown));
    if (filters.posterize > 1u) shown = round(shown * float(filters.posterize - 1u)) / float(filters.posterize - 1u);
    if (filters.threshold > 0.0) shown = vec3(step(filters.threshold, luminance(shown)));
    return filters.negative ? 1.0 - shown : shown;
}

// Lays a premultiplied drawing on the background and the paper, and filters it.
vec4 finish(vec4 drawing, vec2 picture_pixel) {
    vec4 color = over(drawing, background(picture_pixel));
    if (!FILTERS) return DISPLAY ? display_color(color) : color;

    vec4 shown = display_color(color);
    // Light colours darken in the hollows, and dark ones skip the peaks.
    if (PAPER) shown.rgb += 0.25 * settings.paper.grain * paper_grain(picture_pixel) * (1.0 - 0.6 * shown.rgb);
    shown.rgb = filtered(clamp(shown.rgb, 0.0, 1.0), settings.filter_);
    return DISPLAY ? shown : premultiply(vec4(linear_from_srgb(shown.rgb), shown.a));
}

// Writes a pixel of the canvas, if it lies in the region being drawn.
void store(ivec2 pixel, vec4 value) {
    pixel += frame.origin;
    if (all(greaterThanEqual(pixel, frame.region_min)) && all(lessThan(pixel, frame.region_max))) imageStore(target, pixel - frame.window, value);
}

#endif
