#version 460

#define TARGETS 2
#include "inputs/geometry.glsl"
