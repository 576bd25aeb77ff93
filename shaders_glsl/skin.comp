#version 460

// Morphs and skins every deforming object, once a frame, into its own part of the vertex buffers.

#extension GL_EXT_scalar_block_layout : require
#include "lib/packing.glsl"

layout(local_size_x = 64) in;
layout(scalar) buffer;

struct Job {
    uint first_group;
    int vertex_count;
    int first_rest_vertex;
    int first_vertex;
    int first_influence;
    int influence_sets;
    uint first_joint;
    uint first_morph;
    uint morph_count;
    // -1 if the joints mirror the mesh, else 1.
    float handedness;
};

// A morph target whose weight is not zero.
struct Morph {
    int first_offset;
    int first_vertex;
    int vertex_count;
    float weight;
};

readonly buffer JobsBlock { Job jobs[]; };
readonly buffer GroupsBlock { uint job_of_group[]; };
readonly buffer MorphsBlock { Morph morphs[]; };
uniform utextureBuffer joints;
// Four 16-bit joints and four 16-bit weights.
uniform utextureBuffer influences;
// A position offset, then a normal offset as three signed 10-bit numbers in -2..2.
uniform utextureBuffer morph_offsets;
layout(rgba32f) uniform imageBuffer positions;
layout(rgba32ui) uniform uimageBuffer bases;

layout(push_constant) uniform SkinBlock { uint group_count; };

mat4x3 joint_matrix(uint joint) {
    int at = 3 * int(joint);
    return unpack_affine(texelFetch(joints, at), texelFetch(joints, at + 1), texelFetch(joints, at + 2));
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    Job job = jobs[job_of_group[min(group, group_count - 1u)]];
    int vertex = int((group - job.first_group) * gl_WorkGroupSize.x + gl_LocalInvocationID.x);
    if (vertex >= job.vertex_count) return;

    vec4 position = imageLoad(positions, job.first_rest_vertex + vertex);
    Basis basis = unpack_basis(imageLoad(bases, job.first_rest_vertex + vertex));

    for (uint i = 0; i < job.morph_count; i++) {
        Morph morph = morphs[job.first_morph + i];
        int at = vertex - morph.first_vertex;
        if (at < 0 || at >= morph.vertex_count) continue;
        uvec4 offset = texelFetch(morph_offsets, morph.first_offset + at);
        position.xyz += morph.weight * uintBitsToFloat(offset.xyz);
        basis.normal += morph.weight * vec3(ivec3(offset.www << uvec3(22, 12, 2)) >> 22) * (2.0 / 511.0);
    }

    mat4x3 skin = mat4x3(0.0);
    float total = 0.0;
    for (int set = 0; set < job.influence_sets; set++) {
        uvec4 bits = texelFetch(influences, job.first_influence + set * job.vertex_count + vertex);
        uvec4 joint = job.first_joint + (bits.xxyy >> uvec4(0, 16, 0, 16) & 0xffffu);
        vec4 weight = vec4(unpackUnorm2x16(bits.z), unpackUnorm2x16(bits.w));
        skin += weight.x * joint_matrix(joint.x) + weight.y * joint_matrix(joint.y) + weight.z * joint_matrix(joint.z) + weight.w * joint_matrix(joint.w);
        total += dot(weight, vec4(1.0));
    }
    skin = total > 0.0 ? skin / total : mat4x3(1.0);

    imageStore(positions, job.first_vertex + vertex, vec4(skin * vec4(position.xyz, 1.0), position.w));
    imageStore(bases, job.first_vertex + vertex, pack_basis(transformed(basis, mat3(skin), job.handedness)));
}
