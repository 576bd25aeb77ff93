#version 460

#include "inputs/cutout.glsl"

void main() {
    cut_out();
}
