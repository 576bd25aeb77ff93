#version 460

// Shows an image of packed words: one word as set or clear, else the low three bytes of each of four, two by two.

#include "inputs/inspect.glsl"

uniform utexture2D source;

void main() {
    ivec2 size = textureSize(source, 0), texel;
    if (!fit(SINGLE ? size : 2 * size, texel)) {
        show(vec4(0.0));
        return;
    }
    ivec2 quarter = texel / size;
    uint word = texelFetch(source, texel % size, 0)[quarter.x + 2 * quarter.y];
    show(vec4(SINGLE ? vec3(word != 0u) : unpackUnorm4x8(word).rgb, 1.0));
}
