#ifndef IMAGES_GLSL
#define IMAGES_GLSL

// The images that the rig names. An image is known by where it starts in the buffer; 0 is none.

#include "inputs/frame.glsl"

// For each image its width, its height, its last level, where each level starts, and then the levels.
uniform utextureBuffer image_words;

int image_word(uint image, int index) {
    return int(texelFetch(image_words, int(image) + index).r);
}

vec4 level_value(uint image, ivec2 full_size, int level, vec2 uv) {
    ivec2 size = max(full_size >> level, 1);
    vec2 place = fract(uv) * vec2(size) - 0.5, t = fract(place);
    ivec2 low = ivec2(floor(place)), high = low + 1;
    low += size * ivec2(lessThan(low, ivec2(0)));
    high -= size * ivec2(greaterThanEqual(high, size));
    int start = image_word(image, 3 + level);
    #define TEXEL(column, row) unpackUnorm4x8(uint(image_word(image, start + row.y * size.x + column.x)))
    return mix(mix(TEXEL(low, low), TEXEL(high, low), t.x), mix(TEXEL(low, high), TEXEL(high, high), t.x), t.y);
}

// The values in the file, 0..1, repeated and filtered. `slope` is how `uv` changes to the next pixel across and down.
vec4 image_value(uint image, vec2 uv, mat2 slope) {
    ivec2 size = ivec2(image_word(image, 0), image_word(image, 1));
    float texels = max(length(slope[0] * vec2(size)), length(slope[1] * vec2(size)));
    float level = min(log2(max(texels, 1.0)), float(image_word(image, 2)));
    return mix(level_value(image, size, int(level), uv), level_value(image, size, int(ceil(level)), uv), fract(level));
}

#endif
