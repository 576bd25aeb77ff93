#version 460

// The piece of ground that shadows can fall on.

#include "inputs/frame.glsl"

layout(push_constant) uniform GroundBlock { vec4 corners[4]; };

void main() {
    gl_Position = frame.clip_from_view * corners[gl_VertexIndex];
}
