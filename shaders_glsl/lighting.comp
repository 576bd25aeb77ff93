#version 460

// Paints each pixel of the G-buffer, and lists the pairs of pixels that may have an edge between them.

#include "inputs/gbuffer.glsl"
#include "inputs/marks.glsl"
#include "inputs/paint.glsl"
#include "inputs/tiled.glsl"

layout(rgba32ui) writeonly uniform uimage2D lit;
layout(rgba32ui) writeonly uniform uimageBuffer marks;
// A pixel, and in the top bit whether its partner is below it and not to its right.
buffer SuspectsBlock LIST(uint) suspects;

layout(push_constant) uniform LightingBlock {
    // Normals closer than this have no crease between them that any style would draw.
    float crease_cosine;
};

// Surfaces that miss each other's planes by less than this many pixels are taken to be one.
const float STEP_TOLERANCE = 0.75;

bool may_part(Surface a, Surface b, int axis) {
    float rise = (a.position.z - b.position.z) / pixel_size(-a.position.z);
    vec2 misses = abs(rise - vec2(depth_slope(a.normal, a.pixel)[axis], depth_slope(b.normal, b.pixel)[axis]));
    bool differs = max(misses.x, misses.y) > STEP_TOLERANCE || dot(a.normal, b.normal) < crease_cosine;
    return a.draw != b.draw || (a.triangle != b.triangle && differs);
}

void main() {
    ivec2 pixel;
    if (!tile_pixel(pixel)) return;
    Surface s, right, below;
    bool covered = load_surface(pixel, s);
    bvec2 next_covered = bvec2(load_surface(within_area(pixel + ivec2(1, 0)), right), load_surface(within_area(pixel + ivec2(0, 1)), below));
    bvec2 parts = bvec2(
        covered != next_covered.x || (covered && may_part(s, right, 0)),
        covered != next_covered.y || (covered && may_part(s, below, 1)));
    s.normal_slope = mat2x3(parts.x ? vec3(0.0) : right.normal - s.normal, parts.y ? vec3(0.0) : below.normal - s.normal);

    Lit painted = Lit(vec4(paint(s), 1.0), -s.position.z, draws[s.draw].group);
    imageStore(lit, pixel, covered ? pack_lit(painted) : uvec4(0));
    imageStore(marks, marks_index(pixel), uvec4(0));
    if (parts.x) APPEND(suspects, pack_pixel(pixel), ITEMS_PER_GROUP);
    if (parts.y) APPEND(suspects, pack_pixel(pixel) | 1u << 31, ITEMS_PER_GROUP);
}
