// What every pass that colours a surface starts from.

in vec3 place;
in vec3 facing;
in vec4 along;
in vec2 texture_place;
centroid in vec2 lightmap_place;
in vec4 paint;
in float fog_depth;
in vec3 shade;
in vec4 apart;
in vec4 ripple_places;
in float ripple_depth;

uniform sampler2D image;
uniform sampler2D lightmap;
// The normal map, or for the console look the relief.
uniform sampler2D bumps;
uniform sampler2D gloss_map;

vec4 surface_color() {
    vec4 color = TEXTURED ? texture(image, texture_place) * paint : paint;
    if (CUTOUT && color.a < 0.5) {
        discard;
    }
    return color;
}

// The way that points up the texture.
vec3 bitangent(vec3 normal) {
    return cross(normal, along.xyz) * sign(along.w);
}

// How fully the sun is hidden by what its shadow map or the stencil knows of.
float shadow_at(vec3 normal) {
    return IN_STENCIL ? 1.0 : SUN_SHADOW ? sun_shadow(place, normal, !LIGHTMAPPED) : 0.0;
}

vec3 shaded(vec3 baked, float shadow) {
    return baked - shadow * max(baked - sun_shade, 0.0);
}

vec3 caustics() {
    float first = texture(ripples, ripple_places.xy).g;
    return crossed_ripples(first, texture(ripples, ripple_places.zw).g, ripple_depth);
}

float fog() {
    return FOGGED ? clamp(fog_depth, 0.0, 1.0) : 0.0;
}

// What is added fades to black.
vec3 in_fog(vec3 color) {
    return FOGGED ? mix(color, ADDED ? vec3(0.0) : fog_color, fog()) : color;
}
