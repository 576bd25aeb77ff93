#version 460

// Leaves the fringe as the lighting leaves any pixel of the background.

#include "inputs/marks.glsl"
#include "inputs/tiled.glsl"

layout(rgba32ui) writeonly uniform uimage2D lit;
layout(rgba32ui) writeonly uniform uimageBuffer marks;

void main() {
    ivec2 pixel;
    if (!tile_pixel(pixel)) return;
    imageStore(lit, pixel, uvec4(0));
    imageStore(marks, marks_index(pixel), uvec4(0));
}
