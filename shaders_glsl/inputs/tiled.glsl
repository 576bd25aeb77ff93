#ifndef TILED_GLSL
#define TILED_GLSL

// Makes a compute shader run on every pixel of a list of tiles.

#include "inputs/lists.glsl"

layout(local_size_x = TILE, local_size_y = TILE, local_size_z = TILES_PER_GROUP) in;

readonly buffer TilesBlock LIST(uint) tiles;

// Returns whether this invocation has a pixel.
bool tile_pixel(out ivec2 pixel) {
    uint index = gl_WorkGroupID.x * TILES_PER_GROUP + gl_LocalInvocationID.z;
    pixel = unpack_pixel(tiles.items[min(index, tiles.count - 1u)]) * TILE + ivec2(gl_LocalInvocationID.xy);
    return index < tiles.count;
}

#endif
