#version 460

// Joins each piece of line to the next at both ends.
//
// A piece crosses one side of a square of four pixel centres, and the line leaves by one of the other three.

#include "inputs/marks.glsl"
#include "inputs/strokes.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

uniform utexture2D lit;
readonly buffer SuspectsBlock LIST(uint) suspects;
readonly buffer PiecesBlock { PackedStroke pieces[]; };
writeonly buffer LinksBlock { uvec2 links[]; };

// Takes the piece between `pixel` and its neighbour on `side` as the link, if it carries the line on better.
void consider(Stroke from, ivec2 pixel, uint side, uint its_end, inout uint link, inout float best) {
    Lit texel = unpack_lit(texelFetch(lit, within_area(pixel), 0));
    uint index = texel.first_suspect + (side & uint(texel.parts.x));
    bool listed = (side == 0u ? texel.parts.x : texel.parts.y) && pixel == within_area(pixel) && index < suspects.items.length();
    Stroke next = unpack_stroke(pieces[listed ? index : 0u]);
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
    uint index = gl_GlobalInvocationID.x;
    if (index >= min(suspects.count, suspects.items.length())) return;
    Stroke stroke = unpack_stroke(pieces[index]);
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
    links[index] = found;
}
