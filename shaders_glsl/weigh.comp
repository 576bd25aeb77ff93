#version 460

// Gives each piece of line its final width and colour, evened out along the line, and lists those to be inked.

#include "inputs/rim.glsl"
#include "inputs/strokes.glsl"
#include "lib/noise.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

layout(constant_id = 14) const bool CROWDING = false;
layout(constant_id = 23) const bool SMOOTHING = false;
// Whether every piece is listed for the host, and none is inked.
layout(constant_id = 60) const bool TRACING = false;

readonly buffer SuspectsBlock LIST(uint) suspects;
readonly buffer PiecesBlock { PackedStroke pieces[]; };
readonly buffer LinksBlock { uvec2 links[]; };
readonly buffer CrowdingBlock { uint crowding[]; };
buffer StrokesBlock LIST(PackedStroke) strokes;
// The pieces of silhouette that face a rim, with the rim's index as their kind.
buffer RimSourcesBlock LIST(PackedStroke) rim_sources;

struct Traced {
    PackedStroke stroke;
    uint suspect;
};

buffer TracedBlock LIST(Traced) traced;

// About how many lines run side by side near a pixel: 1 for a line alone.
float lines_nearby(vec2 pixel) {
    vec2 at = crowding_position(pixel), t = at - round(at);
    vec2 weights[3] = vec2[](0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t));
    float total = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            total += weights[x].x * weights[y].y * float(crowding[crowding_index(ivec2(round(at)) + ivec2(x, y) - 1)]);
        }
    }
    return total / (0.62 * CROWDING_STEPS * crowding_cell());
}

// Averages over `reach` pieces each way. Beyond a free end there is nothing, so ends taper and specks vanish.
void even_out(inout Stroke stroke, uint index, float reach) {
    vec4 color = unpackUnorm4x8(stroke.color);
    vec2 width = vec2(stroke.width, 1.0);
    float color_weight = 1.0, missing = 0.0;
    uvec2 own_links = links[index];
    for (uint end = 0; end < 2; end++) {
        uint link = own_links[end], back = index << 1 | end;
        float left = reach;
        for (; left >= 1.0 && link != FREE_END; left--) {
            uint at = link >> 1, entry = link & 1u;
            uvec2 its_links = links[at];
            Stroke next = unpack_stroke(pieces[at]);
            // A line that prefers another piece to this one runs past: this one ends on it.
            if ((entry == 0u ? its_links.x : its_links.y) != back) break;

            float weight = left / (reach + 1.0);
            bool alike = next.kind == stroke.kind;
            if (alike || next.width < 2.0 * stroke.width) width += weight * vec2(next.width, 1.0);
            color += float(alike) * weight * unpackUnorm4x8(next.color);
            color_weight += float(alike) * weight;
            link = entry == 0u ? its_links.y : its_links.x;
            back = at << 1 | 1u - entry;
        }
        if (link == FREE_END) missing += left * (left + 1.0) / (reach * (reach + 1.0));
    }
    stroke.width = width.x / width.y * saturate(1.1 - missing);
    stroke.color = packUnorm4x8(color / color_weight);
}

// Wide strokes overlap so much that every few will do: discs `s` apart dip by s^2 / 8r between them.
bool can_skip(Stroke stroke) {
    float radius = stroke.width * (stroke.placement == LinePlacement_center ? 0.5 : 1.0);
    float stride = floor(max(sqrt(0.2 * radius) + 0.9 * saturate(radius - 1.5), 1.0));
    vec2 place = floor(stroke.center) + vec2(frame.origin);
    return (stroke.flags & CORNER) == 0u && mod((abs(stroke.normal.x) > abs(stroke.normal.y) ? place.y : place.x) + 0.5, stride) > 1.0;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= min(suspects.count, suspects.items.length())) return;
    Stroke stroke = unpack_stroke(pieces[index]);
    if (!TRACING && (stroke.flags & REDUNDANT) != 0u) return;
    Style style = style_of(stroke.draw);
    for (uint i = 0; i < RIMS; i++) {
        Stroke source = stroke;
        source.kind = i;
        bool lit = rim_of(style, i).width > 0.0 && dot(stroke.normal, rim_heading(rim_of(style, i))) > 0.0;
        if (lit && (stroke.flags & OUTER) != 0u) APPEND(rim_sources, pack_stroke(source), ITEMS_PER_GROUP);
    }
    if (stroke.width == 0.0) return;

    Lines lines = style.lines;
    if (SMOOTHING) even_out(stroke, index, max(floor(lines.smoothing * frame.scale), 1e-3));
    if (CROWDING) stroke.width /= 1.0 + lines.declutter * max(lines_nearby(stroke.center) - 1.3, 0.0);
    float wobble = settings.noise.amount * value_noise(paper_position(stroke.center) / settings.noise.size, frame.noise_seed);
    stroke.width += clamp(wobble * frame.scale, -0.6 * stroke.width, stroke.width);
    if (TRACING) APPEND(traced, Traced(pack_stroke(stroke), suspects.items[index]), ITEMS_PER_GROUP);
    if (!TRACING && stroke.width > 0.05 && !can_skip(stroke)) APPEND(strokes, pack_stroke(stroke), ITEMS_PER_GROUP);
}
