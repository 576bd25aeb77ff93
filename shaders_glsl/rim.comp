#version 460

// Sweeps each visible piece of silhouette back into its shape.

#include "inputs/rim.glsl"
#include "inputs/strokes.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

uniform utextureBuffer marks;
uniform utextureBuffer covers;
readonly buffer RimSourcesBlock LIST(uint) rim_sources;
buffer RimMarksBlock { uint rim_marks[]; };

void main() {
    uint item;
    OWN_ITEM(rim_sources, item);
    uint source = rim_sources.items[item];
    Stroke stroke = load_piece(source >> 1);
    Rim rim = rim_of(style_of(stroke.draw), source & 1u);
    uint group = draw_of(stroke.draw).group;
    vec2 heading = rim_heading(rim), side = perpendicular(heading);
    float width = rim_width(rim, stroke.center), facing = dot(stroke.normal, heading);

    // Step a pixel at a time along the axis that the sweep follows most, and cover a few pixels across it.
    bool steep = abs(heading.y) > abs(heading.x);
    ivec2 across = steep ? ivec2(1, 0) : ivec2(0, 1);
    float pace = 1.0 / (steep ? abs(heading.y) : abs(heading.x));
    for (float travelled = -pace; travelled < width + 2.0 * pace; travelled += pace) {
        for (int i = -1; i <= 1; i++) {
            ivec2 pixel = within_area(ivec2(floor(stroke.center - heading * travelled)) + i * across);
            vec2 offset = vec2(pixel) + 0.5 - stroke.center;
            float inward = -dot(offset, stroke.normal), band = width * facing;
            float coverage = saturate(min(band - inward + 0.5, band)) * saturate(1.0 + 0.75 * facing - abs(dot(offset, side)));
            int at = marks_index(pixel);
            bool own = unpack_cover(texelFetch(covers, at)).group == group;
            if (coverage > 0.0 && own) atomicMax(rim_marks[at], rim_mark(rim, lit_color(texelFetch(marks, at)).rgb, coverage));
        }
    }
}
