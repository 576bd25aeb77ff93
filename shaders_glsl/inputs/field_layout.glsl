#ifndef FIELD_LAYOUT_GLSL
#define FIELD_LAYOUT_GLSL

// Each group that needs one has a square field over its whole shape, whatever covers it. They share an atlas.

#include "inputs/frame.glsl"

struct Field {
    // Where its corner lies on the picture, and how many pixels a cell spans.
    vec2 corner;
    float cell_size;
    // Cells along a side: a power of two.
    int side;
    // Its corner in the atlas, in cells.
    ivec2 place;
};

uniform utextureBuffer fields;

Field nth_field(int index) {
    uvec4 first = texelFetch(fields, 2 * index);
    return Field(uintBitsToFloat(first.xy), uintBitsToFloat(first.z), int(first.w), ivec2(texelFetch(fields, 2 * index + 1).xy));
}

#endif
