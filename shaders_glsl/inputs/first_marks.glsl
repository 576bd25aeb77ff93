#ifndef FIRST_MARKS_GLSL
#define FIRST_MARKS_GLSL

// Starts a pixel's marks. A CPU stores a component at a time, so they are 64 bits wide.

#include "inputs/marks.glsl"

writeonly buffer MarksBlock { u64vec2 marks[]; };
writeonly buffer CoverBlock { uint64_t covers[]; };
writeonly buffer RimMarksBlock { uint rim_marks[]; };

const Cover NO_COVER = Cover(1e30, 0u);

// `suspects` says whether there may be an edge on the pixel's right, and below it.
void start_marks(ivec2 pixel, vec3 color, Cover cover, bvec2 suspects, uint first_suspect, uint rim) {
    int at = marks_index(pixel);
    uvec2 lit = cover.group != 0u ? pack_halves(vec4(color, 0.0)) | uvec2(0, COVERED) : uvec2(0);
    marks[at] = u64vec2(first_suspect << 2 | uint(suspects.y) << 1 | uint(suspects.x), pack64(lit));
    covers[at] = pack64(uvec2(floatBitsToUint(cover.depth), cover.group));
    if (RIMS > 0u) rim_marks[at] = rim;
}

#endif
