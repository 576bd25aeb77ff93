#version 460

// As caster.vert, for surfaces with holes.

#include "inputs/vertex.glsl"

layout(push_constant) uniform CasterBlock { mat4 clip_from_view; };

layout(location = 0) out vec4 out_uvs;
layout(location = 1) out vec4 out_color;

void main() {
    gl_Position = clip_from_view * vec4(vertex_position(), 1.0);
    out_uvs = vertex_uvs();
    out_color = vertex_color();
}
