#version 460

#include "inputs/material.glsl"

layout(location = 0) in vec4 in_uvs;
layout(location = 1) in vec4 in_color;

layout(location = 0) out vec4 out_mask;

void main() {
    if (base_color(moved(in_uvs), in_color).a < material.cutoff) discard;
    out_mask = vec4(1.0);
}
