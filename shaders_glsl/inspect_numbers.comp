#version 460

// Shows an image of numbers: one channel as grey, else the first three as they are.

#include "inputs/inspect.glsl"

uniform texture2D source;

void main() {
    ivec2 texel;
    if (!fit(textureSize(source, 0), texel)) {
        show(vec4(0.0));
        return;
    }
    vec4 value = abs(texelFetch(source, texel, 0));
    show(vec4(SINGLE ? value.rrr : value.rgb, 1.0));
}
