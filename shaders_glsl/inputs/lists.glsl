#ifndef LISTS_GLSL
#define LISTS_GLSL

// Work that one pass finds for another. A list starts with the workgroup counts that will get through it.

#include "inputs/frame.glsl"
#include "lib/packing.glsl"

#define LIST(Item) { uvec3 groups; uint count; Item items[]; }

// Takes `wanted` slots in a row, and sets `first` to the first. Slots past the list's end are never filled.
#define RESERVE(list, first, wanted, per_group) { \
    first = atomicAdd(list.count, wanted); \
    uint last = first + wanted - 1u; \
    if (last % (per_group) < wanted && first < list.items.length()) atomicAdd(list.groups.x, 1u); \
}

#define PLACE(list, slot, item) { if ((slot) < list.items.length()) list.items[slot] = item; }

#define APPEND(list, item, per_group) { \
    uint slot; \
    RESERVE(list, slot, 1u, per_group) \
    PLACE(list, slot, item) \
}

// Sets `index` to this invocation's item, and is whether it has one. Those without get the last, as in `tile_pixel`.
#define OWN_ITEM(list, index) \
    ((index = min(gl_GlobalInvocationID.x, min(list.count, list.items.length()) - 1u)) == gl_GlobalInvocationID.x)

const int TILE = 8;
const uint TILES_PER_GROUP = 4;
// For lists that get one invocation an item.
const uint ITEMS_PER_GROUP = 256;

#endif
