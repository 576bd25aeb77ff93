#version 460

#include "inputs/vertex.glsl"

// The transparent pass must meet the G-buffer's depth exactly.
invariant gl_Position;

layout(location = 0) flat out uint out_draw;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_tangent;
layout(location = 3) out vec4 out_uvs;
layout(location = 4) out vec4 out_color;

void main() {
    vec3 position = vertex_position(), normal;
    vec4 tangent;
    unpack_basis(texelFetch(bases, draws[gl_InstanceIndex].first_vertex + gl_VertexIndex), normal, tangent);
    mat3 view_from_mesh = mat3(draws[gl_InstanceIndex].view_from_mesh);
    normal = unit_or(normal_matrix(view_from_mesh) * normal, vec3(0.0, 0.0, 1.0));

    gl_Position = frame.clip_from_view * vec4(position, 1.0);
    out_draw = gl_InstanceIndex;
    out_normal = vec4(normal, dot(position, normal));
    out_tangent = vec4(unit_or(view_from_mesh * tangent.xyz, vec3(0.0)), determinant(view_from_mesh) < 0.0 ? -tangent.w : tangent.w);
    out_uvs = vertex_uvs();
    out_color = vertex_color();
}
