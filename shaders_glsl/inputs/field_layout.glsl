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

readonly buffer FieldsBlock { Field fields[]; };

#endif
