#ifndef VERTEX_GLSL
#define VERTEX_GLSL

// The posed vertices, for vertex shaders. The instance index is the draw.

#include "inputs/posed.glsl"

layout(constant_id = 2) const uint TEXTURES = 0;
layout(constant_id = 4) const bool VERTEX_COLORS = false;

uniform textureBuffer uvs;
uniform utextureBuffer colors;

vec3 vertex_position() {
    return posed_position(draw_of(gl_InstanceIndex).view_from_mesh, draw_of(gl_InstanceIndex).hull_width, draw_of(gl_InstanceIndex).first_vertex + gl_VertexIndex);
}

int rest_vertex() {
    return draw_of(gl_InstanceIndex).first_rest_vertex + gl_VertexIndex;
}

vec4 vertex_uvs() {
    return TEXTURES != 0u ? texelFetch(uvs, rest_vertex()) : vec4(0.0);
}

vec4 vertex_color() {
    return VERTEX_COLORS ? unpack_halves(texelFetch(colors, rest_vertex()).xy) : vec4(1.0);
}

#endif
