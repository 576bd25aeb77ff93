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

#include "inputs/draws.glsl"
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
    // The same for the transparent layer.
    ivec2 transparent_min;
    ivec2 transparent_max;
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
    // The spacing in pixels, and the width, of the grid that measures how crowded lines are.
    float crowding_cell;
    int crowding_columns;
};

uniform FrameBlock {
    Frame given_frame;
    Settings settings;
    Style first_style;
};

// Read once, before any branch: inside one, lavapipe reads a uniform afresh for each lane.
Frame frame = given_frame;

uniform utextureBuffer styles;

// A section in which all styles agree is read from one uniform, which costs far less.
Style style_of(uint draw) {
    Style style = first_style;
    #define STYLE_TEXEL(index) texelFetch(styles, int(draw_of(draw).style) * STYLE_TEXELS + index)
    READ_VARIED(style, STYLE_TEXEL)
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
