#version 460

// Lists each piece of line for the host, in place of inking it.

#include "inputs/weigh.glsl"

layout(local_size_x = ITEMS_PER_GROUP) in;

struct Traced {
    u64vec4 stroke;
    uint64_t suspect;
};

readonly buffer SuspectsBlock LIST(uint) suspects;
readonly buffer StrokesBlock LIST(uint) strokes;
buffer TracedBlock LIST(Traced) traced;

void main() {
    uint item;
    if (!OWN_ITEM(strokes, item)) return;
    uint index = strokes.items[item];
    APPEND(traced, Traced(pack_stroke(weighed_piece(index)), suspects.items[index]), ITEMS_PER_GROUP);
}
