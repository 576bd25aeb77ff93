#version 460

// Leaves the fringe as the lighting leaves any pixel of the background.

#include "inputs/first_marks.glsl"
#include "inputs/tiled.glsl"

void main() {
    ivec2 pixel;
    if (tile_pixel(pixel)) start_marks(pixel, vec3(0.0), NO_COVER, bvec2(false), 0u, 0u);
}
