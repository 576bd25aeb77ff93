#version 460

// Paints each pixel of the G-buffer, and lists the pairs of pixels that may have an edge between them.

#include "inputs/fields.glsl"
#include "inputs/first_marks.glsl"
#include "inputs/gbuffer.glsl"
#include "paint/paint.glsl"
#include "inputs/rim.glsl"
#include "inputs/tiled.glsl"

// Whether there are rims, and groups that could hide each other's silhouettes.
layout(constant_id = 27) const bool HIDDEN_RIMS = false;

// A pixel, and in the top bit whether its partner is below it and not to its right.
buffer SuspectsBlock LIST(uint) suspects;

layout(push_constant) uniform LightingBlock {
    // Normals closer than these have no crease, and no fold, between them that any style would draw.
    vec2 cosines;
};
// Read before any branch, as `frame` is.
float crease_cosine = cosines.x, fold_cosine = cosines.y;

// Surfaces that miss each other's planes by less than this many pixels are taken to be one.
const float STEP_TOLERANCE = 0.75;

// Looks at the next pixel along an axis. Returns whether there may be an edge, and fills in the slopes.
bool look_along(int axis, bool covered, inout Surface s) {
    Surface next;
    bool next_covered = load_surface(within_area(ivec2(s.pixel) + neighbour_offset(axis)), next);
    float pixel = pixel_size(-s.position.z), rise = (s.position.z - next.position.z) / pixel;
    vec2 misses = abs(rise - vec2(depth_slope(s.normal, s.pixel)[axis], depth_slope(next.normal, next.pixel)[axis]));
    float cosine = dot(s.normal, next.normal);
    bool differs = max(misses.x, misses.y) > STEP_TOLERANCE || cosine < crease_cosine;
    differs = differs || colors_differ(s, next);
    bool parts = s.draw != next.draw || (s.triangle != next.triangle && differs);

    // Across an edge, what is left is to go on as a plane that faces the eye.
    bool joined = next_covered && s.draw == next.draw && (!parts || abs(rise) < 6.0);
    vec3 level = view_position(next.pixel, -s.position.z) - s.position;
    s.position_slope[axis] = joined ? next.position - s.position : level;
    s.rest_slope[axis] = joined ? next.rest - s.rest : vec3(0.0);
    s.normal_slope[axis] = joined && cosine >= crease_cosine ? blob_normal(next) - s.shading_normal : vec3(0.0);
    return covered != next_covered || (covered && (parts || (cosine < fold_cosine && next.pixel != s.pixel)));
}

// Where another group hides the silhouette that a rim starts from, the group's own mask stands in for it.
uint hidden_rim(Surface s, vec3 color) {
    uint mark = 0;
    for (uint i = 0; i < RIMS; i++) {
        Rim rim = rim_of(style_of(s.draw), i);
        vec2 source = s.pixel + rim_heading(rim) * rim.width * frame.scale;
        source = s.pixel + rim_heading(rim) * rim_width(rim, source);
        Surface cover;
        load_surface(within_area(ivec2(source)), cover);
        bool hidden = cover.position.z > -frame.far && draw_of(cover.draw).group != draw_of(s.draw).group;
        if (hidden && rim.width > 0.0) mark = max(mark, rim_mark(rim, color, saturate(1.0 - 1.3 * group_mask(s.draw, source))));
    }
    return mark;
}

void main() {
    ivec2 pixel;
    bool real = tile_pixel(pixel);
    Surface s;
    bool covered = load_surface(pixel, s);
    s.shading_normal = blob_normal(s);
    bvec2 parts = bvec2(look_along(0, covered, s), look_along(1, covered, s));
    vec3 color = paint(s);
    uint rim = HIDDEN_RIMS ? uint(covered) * hidden_rim(s, color) : 0u;
    Cover cover = covered ? Cover(-s.position.z, draw_of(s.draw).group) : NO_COVER;

    if (!real) return;
    uint count = uint(parts.x) + uint(parts.y), first = 0;
    if (count > 0u) RESERVE(suspects, first, count, ITEMS_PER_GROUP);
    if (parts.x) PLACE(suspects, first, pack_pixel(pixel));
    if (parts.y) PLACE(suspects, first + uint(parts.x), pack_pixel(pixel) | 1u << 31);
    start_marks(pixel, color, cover, parts, first, rim);
}
