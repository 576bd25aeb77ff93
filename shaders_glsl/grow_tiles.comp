#version 460

// Lists the tiles that anything can be drawn on: the covered ones, and the fringe that their ink can reach.

#include "inputs/lists.glsl"

layout(local_size_x = 64) in;

uniform utexture2D occupancy;
buffer DrawnBlock LIST(uint) drawn_tiles;
buffer FringeBlock LIST(uint) fringe_tiles;

layout(push_constant) uniform GrowBlock { int reach; };

void main() {
    ivec2 tile = frame.area_min / TILE + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile * TILE, frame.area_max))) return;

    uint near = 0;
    for (int y = -reach; y <= reach && near == 0u; y++) {
        for (int x = -reach; x <= reach; x++) {
            near |= texelFetch(occupancy, within_area((tile + ivec2(x, y)) * TILE) / TILE, 0).r;
        }
    }
    if (near == 0u) return;
    APPEND(drawn_tiles, pack_pixel(tile), TILES_PER_GROUP);
    if (texelFetch(occupancy, tile, 0).r == 0u) APPEND(fringe_tiles, pack_pixel(tile), TILES_PER_GROUP);
}
