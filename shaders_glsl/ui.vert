#version 460
#extension GL_EXT_scalar_block_layout : require

// Places imgui's vertices in the window.

struct Vertex {
    vec2 position;
    vec2 uv;
    uint color;
};

layout(scalar) readonly buffer VerticesBlock { Vertex vertices[]; };
layout(push_constant) uniform WindowBlock { vec2 window_size; };

layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_color;

void main() {
    Vertex vertex = vertices[gl_VertexIndex];
    gl_Position = vec4(2.0 * vertex.position / window_size - 1.0, 0.0, 1.0);
    out_uv = vertex.uv;
    out_color = unpackUnorm4x8(vertex.color);
}
