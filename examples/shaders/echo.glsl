// Fills the shade with lines that echo the silhouette, like the contours of a map.

vec3 custom_shade(Surface s, Lighting light, vec3 color) {
    float spacing = properties.spacing * frame.scale;
    float from_line = abs(fract(silhouette_field(s).z / spacing) - 0.5) * spacing;
    float darkness = saturate(0.6 - smooth_facing(light));
    float ink = soft_step(0.3 * spacing * darkness - from_line, 1.0) * saturate(8.0 * darkness);
    return mix(color, properties.ink.rgb, ink * properties.ink.a);
}
