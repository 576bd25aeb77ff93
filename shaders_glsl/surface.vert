#version 460

#include "inputs/vertex.glsl"

// The transparent pass must meet the G-buffer's depth exactly.
invariant gl_Position;

layout(location = 0) flat out uint out_draw;
layout(location = 1) out vec4 out_normal;
layout(location = 2) out vec4 out_tangent;
layout(location = 3) out vec4 out_uvs;
layout(location = 4) out vec4 out_color;
layout(location = 5) out vec4 out_rest;
layout(location = 6) out vec3 out_blurred;

layout(constant_id = 18) const bool DETAILS = false;

void main() {
    vec3 position = vertex_position();
    mat3 view_from_mesh = mat3(draw_of(gl_InstanceIndex).view_from_mesh);
    Basis basis = unpack_basis(texelFetch(bases, draw_of(gl_InstanceIndex).first_vertex + gl_VertexIndex));
    basis = transformed(basis, view_from_mesh, determinant(view_from_mesh) < 0.0 ? -1.0 : 1.0);
    vec4 rest = texelFetch(positions, rest_vertex());

    gl_Position = frame.clip_from_view * vec4(position, 1.0);
    out_draw = gl_InstanceIndex;
    out_normal = vec4(basis.normal, dot(position, basis.normal));
    out_tangent = basis.tangent;
    out_uvs = vertex_uvs();
    out_color = vertex_color();
    out_rest = DETAILS ? vec4(draw_of(gl_InstanceIndex).rest_from_mesh * vec4(rest.xyz, 1.0), rest.w) : vec4(0.0);
    out_blurred = DETAILS ? basis.blurred : vec3(0.0);
}
