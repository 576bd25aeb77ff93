// src/custom.rs replaces this file with one that calls the rig's filter.

vec4 run_custom_filter(vec2 pixel) {
    return picture(pixel);
}
