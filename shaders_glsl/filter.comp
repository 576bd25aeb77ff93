#version 460

// Runs the rig's own filter over the finished picture.

#include "inputs/fields.glsl"
#include "inputs/gbuffer.glsl"
#include "inputs/lights.glsl"
#include "inputs/output.glsl"
#include "lib/shading.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform texture2D unfiltered;
// Where the target starts in the picture. `unfiltered` may have a margin round it.
layout(push_constant) uniform FilterBlock { ivec2 target_corner; };

vec4 picture_texel(ivec2 texel) {
    return texelFetch(unfiltered, clamp(min(texel, frame.picture_size - 1) - frame.window, ivec2(0), textureSize(unfiltered, 0) - 1), 0);
}

// Linear and premultiplied, blended between pixels. Pixels count from the picture's top left corner.
vec4 picture(vec2 pixel) {
    ivec2 low = ivec2(floor(pixel - 0.5));
    vec2 t = fract(pixel - 0.5);
    vec4 upper = mix(picture_texel(low), picture_texel(low + ivec2(1, 0)), t.x);
    return mix(upper, mix(picture_texel(low + ivec2(0, 1)), picture_texel(low + 1), t.x), t.y);
}

// Returns whether a solid surface covers a pixel of the picture.
bool surface_at(vec2 pixel, out Surface s) {
    ivec2 place = clamp(ivec2(floor(pixel)), ivec2(0), frame.picture_size - 1) - frame.origin;
    bool covered = load_surface(within_area(place), s) && place == within_area(place);
    s.shading_normal = blob_normal(s);
    return covered;
}

#include "custom/filter.glsl"

void main() {
    ivec2 pixel = frame.region_min + ivec2(gl_GlobalInvocationID.xy);
    vec4 color = run_custom_filter(vec2(pixel) + 0.5);
    ivec2 end = min(frame.region_max, target_corner + imageSize(target));
    if (all(greaterThanEqual(pixel, target_corner)) && all(lessThan(pixel, end))) {
        imageStore(target, pixel - target_corner, DISPLAY ? display_color(color) : color);
    }
}
