#ifndef EDGE_GLSL
#define EDGE_GLSL

// What lies between two neighbouring pixels.

#include "inputs/walk.glsl"

// The same surface goes on; one surface ends in front of the other; the two pass through each other.
const uint SEAM = 0, OVERLAP = 1, CLASH = 2;

// Whether any surface is divided into regions.
layout(constant_id = 62) const bool REGION_BORDERS = false;

struct Edge {
    uint kind;
    // How far from the first pixel's centre to the second's, 0..1.
    float t;
    // On the picture, towards the second pixel.
    vec2 normal;
    // How far the edge runs straight each way along perpendicular(normal), in pixels.
    vec2 run;
    // For an overlap, whether the surface in front is the second pixel's, and whether it curves away smoothly.
    bool second_in_front;
    bool rounded;
    float depth;
    // From the front surface to the one behind, in pixels.
    float gap;
    float crease_degrees;
    // The sine of the angle between the two surfaces.
    float sine;
    // How much of a crease line it earns as a soft fold, 0..1.
    float fold;
};

// Gives `edge` the place and course of a mesh edge that was reached by walking along `heading`.
void follow(inout Edge edge, Crossing crossing, vec2 heading, bool backwards) {
    edge.t = backwards ? 1.0 - crossing.t : crossing.t;
    edge.crease_degrees = crossing.crease_degrees;
    vec2 forwards = backwards ? -heading : heading;
    vec2 normal = unit_or(cross(crossing.a, crossing.b).xy, forwards);
    edge.normal = dot(normal, forwards) < 0.0 ? -normal : normal;

    // An end behind the camera counts as very far along the picture.
    vec2 along = perpendicular(edge.normal), place = crossing.t * heading;
    vec2 scales = vec2(crossing.a.z, crossing.b.z);
    vec2 ends = vec2(dot(crossing.a.xy - place * scales.x, along), dot(crossing.b.xy - place * scales.y, along));
    ends /= max(scales, 1e-6 * abs(scales.yx) + 1e-30);
    edge.run = max(vec2(-min(ends.x, ends.y), max(ends.x, ends.y)), 0.0);
}

// The same for the edge of an alpha cut-out, from the slope of the alpha.
void follow_cutout(inout Edge edge, Surface front, vec2 heading, bool backwards) {
    vec2 outward = direction(TAU * front.cutout.x);
    bool known = front.cutout.y < CUTOUT_RANGE && dot(outward, heading) > -0.3;
    float t = known ? saturate(front.cutout.y / max(dot(outward, heading), 1e-3)) : 0.5;
    edge.t = backwards ? 1.0 - t : t;
    edge.normal = (known ? normalize(outward + heading * max(-dot(outward, heading), 0.0)) : heading) * (backwards ? -1.0 : 1.0);
    edge.run = vec2(0.5);
}

// `first` and `second` are neighbours along `heading`; at least one of them is covered.
Edge find_edge(Surface first, Surface second, bvec2 covered, vec2 heading) {
    bool one_object = all(covered) && draw_of(first.draw).object == draw_of(second.draw).object;
    Walk forth = walk(first, heading, one_object ? second.triangle : OPEN);
    Walk back = walk(second, -heading, one_object ? first.triangle : OPEN);
    vec2 depths = -vec2(first.position.z, second.position.z);
    if (!covered.x) forth = Walk(PASSED, depths.x, back.normal, Crossing(1.0, vec3(0.0), vec3(0.0), 0.0));
    if (!covered.y) back = Walk(PASSED, depths.y, forth.normal, Crossing(1.0, vec3(0.0), vec3(0.0), 0.0));

    float pixel = pixel_size(min(depths.x, depths.y));
    float sine = length(cross(forth.normal, back.normal));
    Edge edge = Edge(SEAM, 0.5, heading, vec2(0.0), false, false, min(depths.x, depths.y), 0.0, 0.0, sine, 0.0);

    // How far in front of the other surface each one is, where its walk ended.
    vec2 went = vec2(forth.edge.t, back.edge.t), ended = vec2(forth.depth, back.depth);
    vec2 behind = mix(depths.yx, ended.yx, clamp((1.0 - went) / max(went.yx, 1e-4), 0.0, 1.0));
    vec2 lead = (behind - ended) / pixel;
    bvec2 joined = bvec2(forth.outcome == JOINED, back.outcome == JOINED);
    bvec2 passed = bvec2(forth.outcome == PASSED, back.outcome == PASSED);
    // A surface that passes in front of a pixel without showing there has been cut out.
    vec2 claim = lead + mix(vec2(0.05), vec2(-0.25), passed);
    bool apart = went.x + went.y < 1.0 + SNAP;

    bool backwards = any(joined) ? !joined.x : claim.y > claim.x;
    Walk front = backwards ? back : forth;
    vec2 way = backwards ? -heading : heading;
    follow(edge, front.edge, way, backwards);

    // Two pixels of one triangle are suspects only where a fold may lie between them.
    if (one_object && first.triangle == second.triangle) edge.crease_degrees = 0.0;
    if (REGION_BORDERS && first.draw != second.draw && one_object && (any(joined) || first.triangle == second.triangle)) {
        // A mask's border is measured as a cut-out's is, from whichever side knows it.
        bool from_second = second.cutout.y < first.cutout.y;
        bool masked = min(first.cutout.y, second.cutout.y) < CUTOUT_RANGE || first.triangle == second.triangle;
        if (masked) follow_cutout(edge, from_second ? second : first, from_second ? -heading : heading, from_second);
    }
    if (any(joined) || (one_object && first.triangle == second.triangle)) return edge;
    if (apart || max(claim.x, claim.y) > 0.0) {
        edge.kind = OVERLAP;
        edge.second_in_front = backwards;
        edge.rounded = front.outcome == TURNED && front.edge.crease_degrees == 0.0;
        edge.depth = front.depth;
        edge.gap = max(backwards ? lead.y : lead.x, 0.0);
        if (front.outcome == PASSED) {
            edge.crease_degrees = 0.0;
            follow_cutout(edge, backwards ? second : first, way, backwards);
        } else if (front.outcome == LOST) {
            // Triangles this small may well join up, so only a clear step counts.
            edge.gap = one_object && edge.gap < 16.0 ? 0.0 : edge.gap;
            edge.rounded = true;
        } else if (forth.outcome == STOPPED && back.outcome == STOPPED && edge.gap < 0.5) {
            edge.crease_degrees = degrees(acos(clamp(dot(first.normal, second.normal), -1.0, 1.0)));
        }
    } else {
        edge.kind = CLASH;
        edge.t = mix(1.0 - went.y, went.x, saturate(lead.y / min(lead.x + lead.y, -1e-6)));
        vec2 parting = depth_slope(forth.normal, first.pixel) - depth_slope(back.normal, first.pixel);
        vec2 normal = unit_or(parting, heading);
        edge.normal = dot(normal, heading) < 0.0 ? -normal : normal;
        edge.run = vec2(0.75);
        edge.crease_degrees = 0.0;
    }
    return edge;
}

#endif
