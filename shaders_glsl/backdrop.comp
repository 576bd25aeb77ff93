#version 460

// What the output holds where nothing is drawn.

#include "inputs/output.glsl"

layout(local_size_x = 64) in;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec4 value = AOV == COLOR ? finish(vec4(0.0), vec2(pixel + frame.window) + 0.5) : vec4(0.0);
    if (pixel.x < imageSize(target).x) imageStore(target, pixel, value);
}
