#version 460

// Stamps each stroke on the pixels that it covers. Workgroups further down take further rows of a wide one.

#include "inputs/weigh.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

uniform utextureBuffer covers;
readonly buffer StrokesBlock LIST(uint) strokes;
buffer MarksBlock { Marks marks[]; };

// Whether a surface in front keeps the stroke off a pixel, and whether the pixel shows the stroke's own surface.
void relate(Stroke stroke, uint group, Cover under, float across, float distance, out bool hidden, out bool own) {
    float lead = (stroke.depth - under.depth) * (1.0 / pixel_size(stroke.depth));
    bool kin = under.group == group;
    // Beside its contour a round surface bulges towards the eye, by the root of the distance.
    float slack = 2.0 * distance + 2.0, bulge = sqrt(300.0 * frame.scale * (abs(across) + 0.5));
    if (stroke.kind == SILHOUETTE) {
        hidden = !kin && lead > slack;
        own = kin;
    } else {
        hidden = lead > slack + (kin ? bulge : 0.0);
        // Beyond a contour lies something deeper, so what is level with it is its own, whichever way the piece points.
        own = kin && (across < 0.0 ? lead > -2.0 * slack : stroke.kind == CONTOUR && lead > -1.0);
    }
}

void main() {
    uint item;
    bool real = OWN_ITEM(strokes, item);
    Stroke stroke = weighed_piece(strokes.items[item]);
    if (!real || stroke.width < 0.05) return;
    uint group = draw_of(stroke.draw).group;

    float opacity = unpackUnorm4x8(stroke.color).a;
    // A hairline is too thin to be cut at the edge, so it is moved to its side instead.
    bool clipped = stroke.placement != LinePlacement_center && stroke.width >= 1.0;
    bool moved = stroke.placement != LinePlacement_center && !clipped;
    float radius = stroke.width * (clipped ? 1.0 : 0.5);
    if (moved) stroke.center += stroke.normal * (stroke.placement == LinePlacement_inside ? -radius : radius);

    vec2 along = perpendicular(stroke.normal);
    vec2 a = stroke.center - stroke.extent.x * along, b = stroke.center + stroke.extent.y * along;
    ivec2 first = within_area(ivec2(ceil(min(a, b) - radius - 1.15))), last = within_area(ivec2(floor(max(a, b) + radius + 0.15)));
    Ink ink = Ink(0, 0.0, nearness(stroke.depth), clipped);
    for (int y = first.y + int(gl_WorkGroupID.y); y <= last.y; y += int(gl_NumWorkGroups.y)) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 offset = vec2(x, y) + 0.5 - stroke.center;
            float across = dot(offset, stroke.normal), past = dot(offset, along);
            float distance = length(vec2(across, past - clamp(past, -stroke.extent.x, stroke.extent.y)));
            float coverage = edge_coverage(radius - distance, stroke.normal);
            if (radius < 0.71) coverage -= edge_coverage(-radius - distance, stroke.normal);

            bool hidden, own;
            relate(stroke, group, unpack_cover(texelFetch(covers, marks_index(ivec2(x, y)))), across, distance, hidden, own);
            if (coverage < 0.004 || hidden || (clipped && own != (stroke.placement == LinePlacement_inside))) continue;
            ink.color = stroke.color & 0xffffffu | uint(moved ? 255.0 : 255.0 * coverage + 0.5) << 24;
            ink.alpha = coverage * opacity;
            atomicMax(marks[marks_index(ivec2(x, y))].ink, pack_ink(ink));
        }
    }
}
