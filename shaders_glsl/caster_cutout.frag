#version 460

#include "inputs/material.glsl"

layout(location = 0) in vec4 in_uvs;
layout(location = 1) in vec4 in_color;

void main() {
    if (base_color(moved(in_uvs), in_color).a < material.cutoff) discard;
}
