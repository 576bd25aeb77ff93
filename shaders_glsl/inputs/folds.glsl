#ifndef FOLDS_GLSL
#define FOLDS_GLSL

// Soft folds: places where a smooth surface turns much faster than on either side.

#include "inputs/edge.glsl"
#include "inputs/gbuffer.glsl"

// How the normal changes over the stretch of pixels centred on `pixel`, and how far the middle is off its mean.
void bend_at(ivec2 pixel, ivec2 stride, Surface middle, out vec3 change, out vec3 bulge) {
    Surface before, after;
    bool covered = load_surface(within_area(pixel - stride), before);
    covered = load_surface(within_area(pixel + stride), after) && covered;
    float step = max(abs(before.position.z - middle.position.z), abs(after.position.z - middle.position.z));
    bool whole = covered && before.draw == middle.draw && after.draw == middle.draw
        && step < 3.0 * length(vec2(stride)) * pixel_size(-middle.position.z);
    change = whole ? after.normal - before.normal : vec3(0.0);
    bulge = middle.normal - 0.5 * (before.normal + after.normal);
}

// The line lies where the normal is halfway from one side's to the other's.
void find_fold(inout Edge edge, Surface first, Surface second, ivec2 heading) {
    int reach = fold_reach();
    vec3 change, next_change, sideways, bulge, next_bulge, unused;
    bend_at(ivec2(first.pixel), reach * heading, first, change, bulge);
    bend_at(ivec2(second.pixel), reach * heading, second, next_change, next_bulge);
    bend_at(ivec2(first.pixel), reach * heading.yx, first, sideways, unused);
    vec2 lag = vec2(dot(bulge, change), dot(next_bulge, change));
    float threshold = radians(style_of(first.draw).lines.fold_angle);
    float turn = 2.0 * asin(saturate(0.5 * length(change)));
    bool sudden = 2.0 * float(reach) * length(second.normal - first.normal) > 1.15 * length(change);
    if (threshold == 0.0 || lag.x > 0.0 || lag.y <= 0.0 || !sudden || next_change == vec3(0.0)) return;

    edge.fold = smoothstep(threshold, 1.4 * threshold, turn);
    edge.t = lag.x / (lag.x - lag.y);
    edge.normal = normalize(vec2(heading) * dot(change, change) + vec2(heading.yx) * dot(change, sideways));
    edge.run = vec2(0.75);
}

#endif
