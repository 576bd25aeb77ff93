#ifndef TILED_GLSL
#define TILED_GLSL

// Makes a compute shader run on every pixel of a list of tiles.

#include "inputs/lists.glsl"

layout(local_size_x = TILE, local_size_y = TILES_PER_GROUP, local_size_z = TILE) in;

// A `LIST`, a word a texel.
uniform utextureBuffer tiles;

// Returns whether this invocation has a pixel of its own. If not, it gets another's again, so that a shader need not
// branch: inside a branch, lavapipe reads a uniform afresh for each lane.
bool tile_pixel(out ivec2 pixel) {
    uint index = gl_WorkGroupID.x * TILES_PER_GROUP + gl_LocalInvocationID.y;
    uint count = texelFetch(tiles, 3).r;
    pixel = unpack_pixel(texelFetch(tiles, 4 + int(min(index, count - 1u))).r) * TILE + ivec2(gl_LocalInvocationID.xz);
    return index < count;
}

#endif
