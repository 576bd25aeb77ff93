#version 460

// Finds the tiles that hold a surface, or the near side of an edge with one.

#include "inputs/lists.glsl"
#include "inputs/transparency.glsl"

layout(local_size_x = 64) in;

uniform texture2D depth_buffer;
layout(r32ui) writeonly uniform uimage2D occupancy;
buffer CoveredBlock LIST(uint) covered_tiles;

// Whether anything is drawn in the tile, or in the row and column after it, up to `end`. Stops early if not `wanted`.
bool holds_any(texture2D depths, ivec2 tile, ivec2 end, bool wanted) {
    float nearest = 0.0;
    for (int y = 0; y <= TILE && wanted && nearest == 0.0; y++) {
        for (int x = 0; x <= TILE; x++) nearest += texelFetch(depths, min(tile * TILE + ivec2(x, y), end - 1), 0).r;
    }
    return nearest > 0.0;
}

void main() {
    ivec2 tile = frame.area_min / TILE + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile * TILE, frame.area_max))) return;

    bool covered = holds_any(depth_buffer, tile, frame.area_max, true);
    if (TRANSPARENCY) {
        bool wanted = !covered && within_layer(tile * TILE) == tile * TILE;
        covered = holds_any(transparent_depth, tile, frame.transparent_max, wanted) || covered;
    }
    imageStore(occupancy, tile, uvec4(covered));
    if (covered) APPEND(covered_tiles, pack_pixel(tile), TILES_PER_GROUP);
}
