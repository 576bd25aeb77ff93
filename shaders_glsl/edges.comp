#version 460

// Finds the edge between each suspect pair of pixels, anti-aliases it, and chooses the line that it gets.

#include "inputs/edge.glsl"
#include "inputs/folds.glsl"
#include "inputs/ink_color.glsl"
#include "inputs/lights.glsl"
#include "inputs/rim.glsl"
#include "inputs/strokes.glsl"
#include "lib/noise.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

layout(constant_id = 13) const bool STROKES = false;
layout(constant_id = 14) const bool CROWDING = false;
layout(constant_id = 21) const bool FOLDS = false;
// Whether every piece is wanted, for vector output.
layout(constant_id = 37) const bool TRACING = false;
layout(constant_id = 38) const uint KEY_LIGHT = 0;

readonly buffer SuspectsBlock LIST(uint) suspects;
writeonly buffer PiecesBlock { u64vec4 new_pieces[]; };
buffer MarksBlock { Marks marks[]; };
buffer CrowdingBlock { uint crowding[]; };
// The pieces to be inked.
buffer StrokesBlock LIST(uint) strokes;
// The pieces of silhouette that face a rim, each over a bit that says which rim.
buffer RimSourcesBlock LIST(uint) rim_sources;

// Neighbouring pieces are at most the root of 2 apart, so at this half-length every other one meets the next.
const float HALF_LENGTH = 1.42;
// A piece this near a corner runs on into it, and only as far the other way as its neighbour.
const float CORNER_REACH = 1.5, CORNER_HALF_LENGTH = 0.75;

// Has a pixel take as much of its neighbour's colour as lies beyond an edge `distance` from its centre.
void blend(ivec2 pixel, uint side, float distance, vec2 normal) {
    uint share = uint(BLEND_STEPS * edge_coverage(-distance, normal));
    int at = marks_index(pixel);
    if (share > 0u) atomicMax(marks[at].blend, share << SHARE_SHIFT | side << SIDE_SHIFT | marks[at].blend & (1u << SIDE_SHIFT) - 1u);
}

// Makes `stroke` a line of this kind, if that is wider. `share` is how much of its width the edge earns.
void offer(inout Stroke stroke, inout vec4 color, uint kind, Line line, float share, uint draw) {
    float width = share * draw_of(draw).line_widths[kind];
    if (width <= stroke.width) return;
    stroke.width = width;
    stroke.kind = kind;
    stroke.placement = line.placement;
    stroke.draw = draw;
    color = vec4(line.color.rgb, abs(line.color.a) * line.opacity);
}

// Offers each kind of line that `own` has along this edge with `other`.
void offer_lines(inout Stroke stroke, inout vec4 color, Edge edge, uint own, uint other, bool alone, bool two_colors) {
    Lines lines = style_of(own).lines;
    bool outer = alone || draw_of(own).group != draw_of(other).group;
    bool one_object = draw_of(own).object == draw_of(other).object;

    // A contour ends where the gap behind it closes, so a width that follows the gap tapers to a point.
    float gap = edge.gap / frame.scale;
    float step_up = soft_step(edge.gap - max(lines.gap * frame.scale, 1.0), 1.0);
    float contour = step_up * sqrt(saturate((gap - 0.5 * lines.gap) / max(lines.taper, 1e-3)));
    float crease = saturate((edge.crease_degrees - lines.crease_angle) / max(lines.crease_fade, 1e-3));
    // But where the two sides are plainly different things, one rests on the other and the line goes on.
    bool one_thing = edge.rounded && one_object && !two_colors;
    bool touching = edge.kind == CLASH || (edge.kind == OVERLAP && contour < 1.0 && !one_thing);
    float clash = touching ? smoothstep(0.1, 0.35, edge.sine) : 0.0;
    bool two_materials = draw_of(own).material != draw_of(other).material;

    offer(stroke, color, SILHOUETTE, lines.silhouette, float(outer), own);
    offer(stroke, color, CONTOUR, lines.contour, alone ? 0.0 : contour, own);
    offer(stroke, color, CREASE, lines.crease, outer ? 0.0 : max(crease, edge.fold), own);
    offer(stroke, color, MATERIAL, lines.material, float(!alone && two_materials), own);
    offer(stroke, color, INTERSECTION, lines.intersection, alone ? 0.0 : clash, own);
}

// What a hand would do to the width: heavier near and in shade, and never quite even.
float weight(Stroke stroke, Lines lines, vec3 normal) {
    float shade = LIGHT_COUNT > 0u ? -dot(normal, direction_to(lamps[KEY_LIGHT], view_position(stroke.center, stroke.depth))) : 0.0;
    float distance = frame.perspective ? pow(frame.focus / stroke.depth, lines.by_depth) : 1.0;
    float waver = value_noise(paper_position(stroke.center) / 45.0, 0);
    return min(distance, 2.0) * (1.0 + lines.by_light * shade) * (1.0 + lines.by_noise * waver);
}

void add_crowding(vec2 pixel, float length) {
    vec2 at = crowding_position(pixel), t = fract(at);
    vec4 shares = vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.yy, t.yy) * length * CROWDING_STEPS;
    for (int i = 0; i < 4; i++) atomicAdd(crowding[crowding_index(ivec2(at) + ivec2(i & 1, i >> 1))], uint(shares[i] + 0.5));
}

// The line that an edge gets, from its first pixel's point of view.
Stroke choose_line(Edge edge, Surface first, Surface second, bool alone, vec2 heading) {
    // An edge that both surfaces share goes to whichever draws it wider, and else to the same one all along.
    bool shared_edge = edge.kind != OVERLAP;
    uvec2 keys = first.draw == second.draw ? uvec2(first.triangle, second.triangle) : uvec2(first.draw, second.draw);
    bool flip = shared_edge ? keys.y < keys.x : edge.second_in_front;
    uvec2 sides = flip ? uvec2(second.draw, first.draw) : uvec2(first.draw, second.draw);
    Stroke stroke = Stroke(first.pixel + edge.t * heading, edge.normal, edge.run, edge.depth, 0.0, 0, CONTOUR, 0, sides.x, 0);
    vec4 color = vec4(0.0);
    offer_lines(stroke, color, edge, sides.x, sides.y, alone, colors_differ(first, second));
    if (shared_edge && sides.x != sides.y) offer_lines(stroke, color, edge, sides.y, sides.x, false, colors_differ(first, second));
    flip = flip != (stroke.draw != sides.x);

    bvec2 corners = lessThan(edge.run, vec2(CORNER_REACH));
    stroke.extent = mix(vec2(any(corners) ? CORNER_HALF_LENGTH : HALF_LENGTH), edge.run, corners);
    if (flip) {
        stroke.normal = -stroke.normal;
        stroke.extent = stroke.extent.yx;
    }
    if (!shared_edge && (alone || draw_of(sides.x).group != draw_of(sides.y).group)) stroke.flags = OUTER;

    Surface own = flip ? second : first;
    Lines lines = style_of(stroke.draw).lines;
    vec3 normal = shared_edge ? 0.5 * (first.normal + second.normal) : own.normal;
    float mask = shared_edge ? min(first.line_mask, second.line_mask) : own.line_mask;
    stroke.width *= mask * weight(stroke, lines, normal) * frame.scale;
    vec3 base = shared_edge ? min(first.base, second.base) : own.base;
    stroke.color = pack_color(ink_color(color.rgb, base, stroke.draw), color.a);
    return stroke;
}

// Along a straight run, every other piece will do. Wide ones can be further apart: discs `s` apart dip by s^2 / 8r.
bool is_between_others(Stroke stroke) {
    float radius = stroke.width * (stroke.placement == LinePlacement_center ? 0.5 : 1.0);
    float stride = floor(max(sqrt(0.2 * radius) + 0.9, 2.0));
    vec2 place = floor(stroke.center) + vec2(frame.origin);
    return mod((abs(stroke.normal.x) > abs(stroke.normal.y) ? place.y : place.x) + 0.5, stride) > 1.0;
}

void list_piece(uint index, Stroke stroke, bool straight, float squareness) {
    // Along a straight run, the pairs that cross it more squarely draw it all.
    bool redundant = straight && squareness < 0.7;
    for (uint i = 0; i < RIMS; i++) {
        Rim rim = rim_of(style_of(stroke.draw), i);
        bool lit = rim.width > 0.0 && stroke.flags == OUTER && dot(stroke.normal, rim_heading(rim)) > 0.0;
        if (lit && !redundant) APPEND(rim_sources, index << 1 | i, ITEMS_PER_GROUP);
    }
    bool needed = TRACING || !(redundant || (straight && is_between_others(stroke)));
    if (stroke.width > 0.0 && needed) APPEND(strokes, index, ITEMS_PER_GROUP);
}

void main() {
    uint index;
    bool real = OWN_ITEM(suspects, index);
    uint suspect = suspects.items[index], side = suspect >> 31;
    ivec2 pixel = unpack_pixel(suspect), heading = neighbour_offset(side);
    Surface first, second;
    bvec2 covered = bvec2(load_surface(pixel, first), load_surface(pixel + heading, second));
    Edge edge = find_edge(first, second, covered, vec2(heading));
    bool smooth_across = edge.kind == SEAM && first.draw == second.draw && edge.crease_degrees == 0.0;
    if (FOLDS && smooth_across) find_fold(edge, first, second, heading);

    float squareness = dot(edge.normal, vec2(heading));
    if (!smooth_across || (first.triangle != second.triangle && colors_differ(first, second))) {
        blend(pixel, side, edge.t * squareness, edge.normal);
        blend(pixel + heading, side + 2u, (1.0 - edge.t) * squareness, edge.normal);
    }
    if (!STROKES) return;
    Stroke stroke = choose_line(edge, first, second, !all(covered), vec2(heading));
    if (GLASS && !draw_of(stroke.draw).glass) stroke.width = 0.0;
    if (!real) return;
    new_pieces[index] = pack_stroke(stroke);
    list_piece(index, stroke, min(edge.run.x, edge.run.y) >= CORNER_REACH, squareness);
    if (CROWDING && stroke.width > 0.0) {
        add_crowding(stroke.center, min(stroke.width / frame.scale, 1.0) / (abs(edge.normal.x) + abs(edge.normal.y)));
    }
}
