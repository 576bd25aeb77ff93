#ifndef INSPECT_GLSL
#define INSPECT_GLSL

// Fits one of the graph's own images into a picture, for the viewer.

#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 8, local_size_y = 8) in;

// Whether the image has one channel, and not four.
layout(constant_id = 0) const bool SINGLE = false;

writeonly uniform image2D target;

// The texel of an image of this size that lies under this invocation's pixel. False if none does.
bool fit(ivec2 size, out ivec2 texel) {
    vec2 room = vec2(imageSize(target)), scales = vec2(size) / room;
    texel = ivec2(floor((vec2(gl_GlobalInvocationID.xy) + 0.5 - 0.5 * room) * max(scales.x, scales.y) + 0.5 * vec2(size)));
    return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, size));
}

void show(vec4 color) {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(target)))) imageStore(target, pixel, color);
}

#endif
