#ifndef LISTS_GLSL
#define LISTS_GLSL

// Work that one pass finds for another. A list starts with the workgroup counts that will get through it.

#include "inputs/frame.glsl"
#include "lib/packing.glsl"

#define LIST(Item) { uvec3 groups; uint count; Item items[]; }

#define APPEND(list, item, per_group) { \
    uint slot = atomicAdd(list.count, 1u); \
    if (slot < list.items.length()) { \
        list.items[slot] = item; \
        if (slot % (per_group) == 0u) atomicAdd(list.groups.x, 1u); \
    } \
}

const int TILE = 8;
const uint TILES_PER_GROUP = 4;
// For lists that get one invocation an item.
const uint ITEMS_PER_GROUP = 256;

#endif
