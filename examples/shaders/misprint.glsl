// A cheap comic's plates, out of register: red slips one way and blue the other.

vec4 custom_filter(vec2 pixel) {
    vec2 slip = properties.slip.xy * frame.scale;
    vec4 red = picture(pixel - slip), green = picture(pixel), blue = picture(pixel + slip);
    return vec4(red.r, green.g, blue.b, max(red.a, max(green.a, blue.a)));
}
