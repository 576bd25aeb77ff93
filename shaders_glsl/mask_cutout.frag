#version 460

#include "inputs/cutout.glsl"

layout(location = 0) out vec4 out_mask;

void main() {
    cut_out();
    out_mask = vec4(1.0);
}
