#version 460

// Finds the tiles that hold a surface, or the near side of an edge with one.

#include "inputs/lists.glsl"
#include "inputs/transparency.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

uniform texture2D depth_buffer;
layout(r32ui) writeonly uniform uimage2D occupancy;
buffer CoveredBlock LIST(uint) covered_tiles;

void main() {
    ivec2 tile = frame.area_min / TILE + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile * TILE, frame.area_max))) return;

    float nearest = 0.0;
    for (int y = 0; y <= TILE && nearest == 0.0; y++) {
        for (int x = 0; x <= TILE; x++) {
            ivec2 pixel = min(tile * TILE + ivec2(x, y), frame.area_max - 1);
            nearest += texelFetch(depth_buffer, pixel, 0).r;
            if (TRANSPARENCY) nearest += texelFetch(transparent_depth, pixel, 0).r;
        }
    }
    imageStore(occupancy, tile, uvec4(nearest > 0.0));
    if (nearest > 0.0) APPEND(covered_tiles, pack_pixel(tile), TILES_PER_GROUP);
}
