#version 460

#define TARGETS 3
#include "inputs/geometry.glsl"
