#version 460

// The anti-aliased surfaces without their ink, for the watercolour to spread.

#include "inputs/drawing.glsl"
#include "inputs/tiled.glsl"

layout(rgba8) writeonly uniform image2D wash;

void main() {
    ivec2 pixel;
    tile_pixel(pixel);
    Split split = load_split(pixel);
    imageStore(wash, pixel, premultiply(display_color(mix(split.here, split.there, split.share))));
}
