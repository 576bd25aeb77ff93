#ifndef WEIGH_GLSL
#define WEIGH_GLSL

// Gives a piece of line its final width and colour, evened out along the line.

#include "inputs/strokes.glsl"
#include "lib/noise.glsl"

layout(constant_id = 14) const bool CROWDING = false;
layout(constant_id = 23) const bool SMOOTHING = false;

uniform utextureBuffer links;
uniform utextureBuffer crowding;

// About how many lines run side by side near a pixel: 1 for a line alone.
float lines_nearby(vec2 pixel) {
    vec2 at = crowding_position(pixel), t = at - round(at);
    vec2 weights[3] = vec2[](0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t));
    float total = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            total += weights[x].x * weights[y].y * float(texelFetch(crowding, crowding_index(ivec2(round(at)) + ivec2(x, y) - 1)).r);
        }
    }
    return total / (0.62 * CROWDING_STEPS * frame.crowding_cell);
}

// Averages over `reach` pieces each way. Beyond a free end there is nothing, so ends taper and specks vanish.
void even_out(inout Stroke stroke, uint index, float reach) {
    vec4 color = unpackUnorm4x8(stroke.color);
    vec2 width = vec2(stroke.width, 1.0);
    float color_weight = 1.0, missing = 0.0;
    uvec2 own_links = texelFetch(links, int(index)).xy;
    for (uint end = 0; end < 2; end++) {
        uint link = own_links[end], back = index << 1 | end;
        float left = reach;
        for (; left >= 1.0 && link != FREE_END; left--) {
            uint at = link >> 1, entry = link & 1u;
            uvec4 next = texelFetch(links, int(at));
            // A line that prefers another piece to this one runs past: this one ends on it.
            if ((entry == 0u ? next.x : next.y) != back) break;

            float weight = left * (1.0 / (reach + 1.0)), next_width = uintBitsToFloat(next.z & ~KIND_BITS);
            bool alike = (next.z & KIND_BITS) == stroke.kind;
            if (alike || next_width < 2.0 * stroke.width) width += weight * vec2(next_width, 1.0);
            color += float(alike) * weight * unpackUnorm4x8(next.w);
            color_weight += float(alike) * weight;
            link = entry == 0u ? next.y : next.x;
            back = at << 1 | 1u - entry;
        }
        if (link == FREE_END) missing += left * (left + 1.0) / (reach * (reach + 1.0));
    }
    stroke.width = width.x / width.y * saturate(1.1 - missing);
    stroke.color = packUnorm4x8(color / color_weight);
}

Stroke weighed_piece(uint index) {
    Stroke stroke = load_piece(index);
    Lines lines = style_of(stroke.draw).lines;
    if (SMOOTHING) even_out(stroke, index, max(floor(lines.smoothing * frame.scale), 1e-3));
    if (CROWDING) stroke.width /= 1.0 + lines.declutter * max(lines_nearby(stroke.center) - 1.3, 0.0);
    float wobble = settings.noise.amount * value_noise(paper_position(stroke.center) / settings.noise.size, frame.noise_seed);
    stroke.width += clamp(wobble * frame.scale, -0.6 * stroke.width, stroke.width);
    return stroke;
}

#endif
