#version 460

// Finds the edge between each suspect pair of pixels, anti-aliases it, and chooses the line that it gets.

#include "inputs/edge.glsl"
#include "inputs/folds.glsl"
#include "inputs/ink_color.glsl"
#include "inputs/lights.glsl"
#include "inputs/marks.glsl"
#include "inputs/strokes.glsl"
#include "lib/noise.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

layout(constant_id = 13) const bool STROKES = false;
layout(constant_id = 14) const bool CROWDING = false;

layout(constant_id = 21) const bool FOLDS = false;

readonly buffer SuspectsBlock LIST(uint) suspects;
// One for each suspect, with no width if there is no line.
writeonly buffer PiecesBlock { PackedStroke pieces[]; };
buffer MarksBlock { Marks marks[]; };
buffer CrowdingBlock { uint crowding[]; };

// Neighbouring strokes are at most the root of 2 apart, so at this half-length they meet.
const float HALF_LENGTH = 0.75;
// A stroke this near a corner runs on into it.
const float CORNER_REACH = 1.5;

// Has a pixel take as much of its neighbour's colour as lies beyond an edge `distance` from its centre.
void blend(ivec2 pixel, uint side, float distance, vec2 normal) {
    uint share = uint(BLEND_STEPS * edge_coverage(-distance, normal));
    if (share > 0u) atomicMax(marks[marks_index(pixel)].blend, share << 2 | side);
}

// Makes `stroke` a line of this kind, if that is wider. `share` is how much of its width the edge earns.
void offer(inout Stroke stroke, inout vec4 color, uint kind, Line line, float share, uint draw) {
    float width = share * draws[draw].line_widths[kind];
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
    bool outer = alone || draws[own].group != draws[other].group;
    bool one_object = draws[own].object == draws[other].object;

    // A contour ends where the gap behind it closes, so a width that follows the gap tapers to a point.
    float gap = edge.gap / frame.scale;
    float step_up = soft_step(edge.gap - max(lines.gap * frame.scale, 1.0), 1.0);
    float contour = step_up * sqrt(saturate((gap - 0.5 * lines.gap) / max(lines.taper, 1e-3)));
    float crease = saturate((edge.crease_degrees - lines.crease_angle) / max(lines.crease_fade, 1e-3));
    // But where the two sides are plainly different things, one rests on the other and the line goes on.
    bool one_thing = edge.rounded && one_object && !two_colors;
    bool touching = edge.kind == CLASH || (edge.kind == OVERLAP && contour < 1.0 && !one_thing);
    float clash = touching ? smoothstep(0.1, 0.35, edge.sine) : 0.0;
    bool two_materials = draws[own].material != draws[other].material;

    offer(stroke, color, SILHOUETTE, lines.silhouette, float(outer), own);
    offer(stroke, color, CONTOUR, lines.contour, alone ? 0.0 : contour, own);
    offer(stroke, color, CREASE, lines.crease, outer ? 0.0 : max(crease, edge.fold), own);
    offer(stroke, color, MATERIAL, lines.material, float(!alone && two_materials), own);
    offer(stroke, color, INTERSECTION, lines.intersection, alone ? 0.0 : clash, own);
}

// What a hand would do to the width: heavier near and in shade, and never quite even.
float weight(Stroke stroke, Lines lines, vec3 normal) {
    float shade = LIGHT_COUNT > 0u ? -dot(normal, direction_to(lamps[0], view_position(stroke.center, stroke.depth))) : 0.0;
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
    stroke.extent = mix(vec2(HALF_LENGTH), edge.run, corners);
    if (flip) {
        stroke.normal = -stroke.normal;
        stroke.extent = stroke.extent.yx;
    }
    // Along a straight run, the pairs that cross it more squarely draw it all.
    stroke.flags = any(corners) ? CORNER : dot(edge.normal, heading) < 0.7 ? REDUNDANT : 0u;
    if (!shared_edge && (alone || draws[sides.x].group != draws[sides.y].group)) stroke.flags |= OUTER;

    Surface own = flip ? second : first;
    Lines lines = style_of(stroke.draw).lines;
    vec3 normal = shared_edge ? 0.5 * (first.normal + second.normal) : own.normal;
    float mask = shared_edge ? min(first.line_mask, second.line_mask) : own.line_mask;
    stroke.width *= mask * weight(stroke, lines, normal) * frame.scale;
    vec3 base = shared_edge ? min(first.base, second.base) : own.base;
    stroke.color = pack_color(ink_color(color.rgb, base, stroke.draw), color.a);
    return stroke;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= min(suspects.count, suspects.items.length())) return;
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
    if (GLASS && !draws[stroke.draw].glass) stroke.width = 0.0;
    pieces[index] = pack_stroke(stroke);
    if (CROWDING && stroke.width > 0.0) {
        add_crowding(stroke.center, min(stroke.width / frame.scale, 1.0) / (abs(edge.normal.x) + abs(edge.normal.y)));
    }
}
