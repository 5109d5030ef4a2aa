#version 330

#define LIT 0

uniform sampler2D atlas;

in vec2 atlas_place;
in vec2 window_place;
flat in vec4 tint;
flat in float wash;

out vec4 pixel;

#if LIT
uniform sampler2D light_map;  // Half of the light, and in alpha how much the dark lets through.
uniform vec4 light_box;
uniform vec3 dark;
#endif

void main() {
    vec4 paint = texture(atlas, atlas_place);
    pixel = vec4(mix(paint.rgb, vec3(1.0), wash), paint.a) * tint;
#if LIT
    vec4 light = texture(light_map, (window_place - light_box.xy) / light_box.zw);
    pixel.rgb = mix(dark, pixel.rgb * light.rgb * 2.0, light.a);
#endif
}
