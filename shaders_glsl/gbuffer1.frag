#version 460

#define TARGETS 1
#include "inputs/geometry.glsl"
