#ifndef FRAME_GLSL
#define FRAME_GLSL

// What every pass knows: the view, the rig, and what is being drawn.
//
// Positions and directions are in view space. Pixels are those of the canvas: the part of the picture
// being drawn, with a margin for whatever reaches in from outside.

#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_samplerless_texture_functions : require

layout(scalar) uniform;
layout(scalar) buffer;

#include "params.glsl"

struct Frame {
    mat4 clip_from_view;
    mat4 world_from_view;
    // View-space X and Y are (pixel * ray_scale + ray_offset), times the depth if in perspective.
    vec2 ray_scale;
    vec2 ray_offset;
    // Where the canvas's first pixel lies in the picture.
    ivec2 origin;
    ivec2 canvas_size;
    // The part of the canvas that holds anything. Outside it, images are undefined.
    ivec2 area_min;
    ivec2 area_max;
    // The part of the picture to write.
    ivec2 region_min;
    ivec2 region_max;
    ivec2 picture_size;
    // Where the output's first pixel lies in the picture.
    ivec2 window;
    bool perspective;
    float near;
    float far;
    // The depth of the middle of what is drawn.
    float focus;
    // Pixels of this picture in one pixel of a 1080-high one.
    float scale;
    float seconds;
    // Changes once every `noise.hold` frames.
    int noise_seed;
    // After how many pixels the paper repeats.
    int paper_period;
};

uniform FrameBlock {
    Frame frame;
    Settings settings;
    Style first_style;
};

// One part of one object.
struct Draw {
    mat4x3 view_from_mesh;
    // To where the model is at rest, with its middle at the origin and its longest side 1.
    mat4x3 rest_from_mesh;
    // World units in one of those.
    float rest_scale;
    // Where the mesh's vertices start: as posed, and as in the file.
    int first_vertex;
    int first_rest_vertex;
    int first_triangle;
    uint object;
    uint material;
    // Parts of one group share a silhouette. 0 is the background.
    uint group;
    uint style;
    // A bit for each light that shines on it.
    uint lights;
    // Which of the silhouette fields is its group's, or -1.
    int field;
    // Above 0 if this is the part's inverted hull: how many pixels it is swollen by.
    float hull_width;
    // The middle and radius of the sphere whose normals it takes, if it takes a sphere's.
    vec4 sphere;
    // Where its hair is combed from, seen from above at rest.
    vec2 crown;
    // The style's choices, with `auto` settled.
    uint shading_model;
    uint normals;
    uint hair_direction;
    float line_widths[5];
    // The file's outline colour, and how far the surface tints it; negative if there is none.
    vec4 line_color;
    float toony;
    // One of the rig's images, or 0.
    uint matcap;
    bool glass;
    // Which of the rig's own shading files, counted from 1, or 0.
    uint shader;
};

// Whether any draw is a hull.
layout(constant_id = 20) const bool HULLS = false;

readonly buffer DrawsBlock { Draw draws[]; };
readonly buffer StylesBlock { Style styles[]; };

// The sections in which styles differ. Any other is read from one uniform, which costs far less.
layout(constant_id = 0) const uint VARIED_SECTIONS = 0;

Style style_of(uint draw) {
    Style style = first_style;
    #define OVERRIDE(bit, section) if ((VARIED_SECTIONS >> bit & 1u) != 0u) style.section = styles[draws[draw].style].section;
    EACH_STYLE_SECTION(OVERRIDE)
    return style;
}

// The distance along the view axis that a value in the depth buffer stands for.
float view_depth(float buffer_depth) {
    return frame.perspective ? frame.near / max(buffer_depth, 1e-20) : mix(frame.far, frame.near, buffer_depth);
}

float perspective_scale(float depth) {
    return frame.perspective ? depth : 1.0;
}

// The size of a pixel at this depth, in world units.
float pixel_size(float depth) {
    return frame.ray_scale.x * perspective_scale(depth);
}

vec3 view_position(vec2 pixel, float depth) {
    return vec3((pixel * frame.ray_scale + frame.ray_offset) * perspective_scale(depth), -depth);
}

vec3 towards_eye(vec3 position) {
    return frame.perspective ? -normalize(position) : vec3(0.0, 0.0, 1.0);
}

vec3 world_up() {
    return vec3(0.0, 1.0, 0.0) * mat3(frame.world_from_view);
}

// How many pixels' worth of depth a surface with this normal gains for each pixel across and down.
vec2 depth_slope(vec3 normal, vec2 pixel) {
    vec2 ray = frame.perspective ? pixel * frame.ray_scale + frame.ray_offset : vec2(0.0);
    float facing = normal.z - dot(normal.xy, ray);
    return vec2(normal.x, -normal.y) / (facing < 0.0 ? min(facing, -1e-3) : max(facing, 1e-3));
}

ivec2 within_area(ivec2 pixel) {
    return clamp(pixel, frame.area_min, frame.area_max - 1);
}

// A place on the picture in pixels of a 1080-high one, from its centre, for patterns that keep their size.
vec2 paper_position(vec2 pixel) {
    return (pixel + vec2(frame.origin) - 0.5 * vec2(frame.picture_size)) / frame.scale;
}

#endif
