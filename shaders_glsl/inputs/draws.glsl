#ifndef DRAWS_GLSL
#define DRAWS_GLSL

// What is known of each part of each object. Fields that are read together share a texel.

#include "lib/packing.glsl"

struct Draw {
    mat4x3 view_from_mesh;
    // Where the mesh's vertices start: as posed, and as in the file.
    int first_vertex;
    int first_rest_vertex;
    int first_triangle;
    // Above 0 if this is the part's inverted hull: how many pixels it is swollen by.
    float hull_width;

    uint object;
    uint material;
    // Parts of one group share a silhouette. 0 is the background.
    uint group;
    uint style;

    // The style's choices, with `auto` settled.
    uint shading_model;
    uint normals;
    uint hair_direction;
    // A bit for each light that shines on it.
    uint lights;

    float line_widths[5];
    bool glass;
    // One of the rig's images, or 0.
    uint matcap;
    // Which of the rig's own shading files, counted from 1, or 0.
    uint shader;

    // The file's outline colour, and how far the surface tints it; negative if there is none.
    vec4 line_color;
    // The middle and radius of the sphere whose normals it takes, if it takes a sphere's.
    vec4 sphere;
    // To where the model is at rest, with its middle at the origin and its longest side 1.
    mat4x3 rest_from_mesh;

    // World units in one of those.
    float rest_scale;
    // Where its hair is combed from, seen from above at rest.
    vec2 crown;
    float toony;

    // Which of the silhouette fields is its group's, or -1.
    int field;
};

const int DRAW_TEXELS = 15;

// Whether any draw is a hull.
layout(constant_id = 20) const bool HULLS = false;

uniform utextureBuffer draws;

// Texels that the caller does not use are not fetched.
Draw draw_of(uint draw) {
    #define WORDS(texel) texelFetch(draws, int(draw) * DRAW_TEXELS + texel)
    uvec4 mesh = WORDS(3), ids = WORDS(4), choices = WORDS(5), extras = WORDS(7);
    vec4 widths = uintBitsToFloat(WORDS(6)), rest = uintBitsToFloat(WORDS(13));
    return Draw(
        unpack_affine(WORDS(0), WORDS(1), WORDS(2)), int(mesh.x), int(mesh.y), int(mesh.z), uintBitsToFloat(mesh.w),
        ids.x, ids.y, ids.z, ids.w, choices.x, choices.y, choices.z, choices.w,
        float[](widths.x, widths.y, widths.z, widths.w, uintBitsToFloat(extras.x)), extras.y != 0u, extras.z, extras.w,
        uintBitsToFloat(WORDS(8)), uintBitsToFloat(WORDS(9)), unpack_affine(WORDS(10), WORDS(11), WORDS(12)),
        rest.x, rest.yz, rest.w, int(WORDS(14).x));
}

#endif
