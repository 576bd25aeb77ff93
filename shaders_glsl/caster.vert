#version 460

// Projects solid surfaces for a pass that needs only their shape.

#include "inputs/vertex.glsl"

layout(push_constant) uniform CasterBlock { mat4 clip_from_view; };

void main() {
    gl_Position = clip_from_view * vec4(vertex_position(), 1.0);
}
