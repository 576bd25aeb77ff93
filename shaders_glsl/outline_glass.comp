#version 460

// Anti-aliases the transparent layer along the edges of glass, and adds their ink.

#include "inputs/drawing.glsl"
#include "inputs/tiled.glsl"
#include "inputs/transparency.glsl"

layout(rgba16f) writeonly uniform image2D outlined;

void main() {
    ivec2 pixel;
    tile_pixel(pixel);
    Split split = load_split(pixel);
    split.here = texelFetch(transparent_color, pixel, 0);
    split.there = texelFetch(transparent_color, split.neighbour, 0);
    imageStore(outlined, pixel, inked(split));
}
