#version 460

// imgui's colours and the picture are both display values, so they reach the window as they are.

#include "lib/color.glsl"

uniform sampler2D image;

layout(location = 0) in vec2 in_uv;
layout(location = 1) in vec4 in_color;
layout(location = 0) out vec4 out_color;

void main() {
    out_color = premultiply(in_color * textureLod(image, in_uv, 0.0));
}
