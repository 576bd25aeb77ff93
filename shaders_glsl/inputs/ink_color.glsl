#ifndef INK_COLOR_GLSL
#define INK_COLOR_GLSL

#include "inputs/frame.glsl"
#include "lib/color.glsl"

vec3 styled_base(vec3 base, Base style) {
    base = max(mix(vec3(luminance(base)), base, style.saturation), 0.0);
    // Mixed roughly as the eye sees it, so that a little white does not wipe out the darks.
    vec3 root = mix(sqrt(base), sqrt(style.color.rgb), style.color.a);
    return root * root * style.tint.rgb;
}

// `given` is negative for `auto`: the file's outline colour or else the surface's own, darker and deeper.
vec3 ink_color(vec3 given, vec3 base, uint draw) {
    Style style = style_of(draw);
    vec4 file = draw_of(draw).line_color;
    base = styled_base(base, style.base);
    vec3 derived = file.a < 0.0 ? deepen(base, 0.7) * style.lines.shade.rgb : file.rgb * mix(vec3(1.0), base, file.a);
    return given.r < 0.0 ? derived : given;
}

#endif
