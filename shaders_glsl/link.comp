#version 460

// Joins each piece of line to the next at both ends.
//
// A piece crosses one side of a square of four pixel centres, and the line leaves by one of the other three.

#include "inputs/strokes.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

uniform utextureBuffer marks;
readonly buffer SuspectsBlock LIST(uint) suspects;
writeonly buffer LinksBlock { u64vec2 links[]; };

// Takes the piece between `pixel` and its neighbour on `side` as the link, if it carries the line on better.
void consider(Stroke from, ivec2 pixel, uint side, uint its_end, inout uint link, inout float best) {
    uint index;
    bool listed = find_suspect(texelFetch(marks, marks_index(within_area(pixel))), side, index);
    listed = listed && pixel == within_area(pixel) && index < suspects.items.length();
    Stroke next = load_piece(listed ? index : 0u);
    if (!listed || next.width == 0.0) return;

    vec2 offset = next.center - from.center;
    float kink = 1.0 - abs(dot(from.normal, next.normal)) + 0.5 * (abs(dot(offset, from.normal)) + abs(dot(offset, next.normal)));
    float leap = min(abs(next.depth - from.depth) / (40.0 * pixel_size(from.depth)), 1.0);
    float cost = kink + leap + float((from.flags & OUTER) != (next.flags & OUTER)) + 0.2 * float(from.kind != next.kind);
    if (cost < best) {
        best = cost;
        link = index << 1 | its_end;
    }
}

void main() {
    uint index;
    OWN_ITEM(suspects, index);
    Stroke stroke = load_piece(index);
    uint suspect = suspects.items[index], side = suspect >> 31;
    ivec2 pixel = unpack_pixel(suspect), heading = neighbour_offset(side);

    // End 0 is the square above or to the left; end 1 the square below or to the right.
    uvec2 found = uvec2(FREE_END);
    for (uint end = 0; end < 2; end++) {
        ivec2 corner = end == 0u ? pixel - heading.yx : pixel;
        float best = 1e9;
        consider(stroke, end == 0u ? corner : corner + heading.yx, side, 1u - end, found[end], best);
        consider(stroke, corner, 1u - side, 1u, found[end], best);
        consider(stroke, corner + heading, 1u - side, 0u, found[end], best);
    }
    links[index] = u64vec2(pack64(found), pack64(uvec2(floatBitsToUint(stroke.width) & ~KIND_BITS | stroke.kind, stroke.color)));
}
