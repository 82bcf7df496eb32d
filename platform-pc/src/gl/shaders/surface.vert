// Places a vertex. For the console look it also lights it, as GX would.

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
// Its fourth number is the vertex's matrix in a skin.
layout(location = 3) in vec4 normal;
layout(location = 4) in vec2 lightmap_uv;
layout(location = 5) in vec4 tangent;
layout(location = 6) in vec3 next_position;
layout(location = 7) in vec3 next_normal;
// With COPIES, these stand in for the uniforms: see `copies.rs`.
layout(location = 8) in mat3x4 copy_rows;
layout(location = 11) in vec4 copy_tint;
layout(location = 12) in vec4 copy_ambient_and_sun;
layout(location = 13) in vec3 copy_bounce_color;
layout(location = 14) in vec3 copy_to_bounce;

const float WHOLE_LIGHTMAP = 32768.0;
// A mipmap level so blurred that a vertex does not flicker as ripples pass it.
const float COARSE_RIPPLES = 2.0;

uniform mat4 projection;
uniform mat4x3 matrices[SKINNED ? MAX_MATRICES : 1];
uniform float next_share;
uniform vec2 flowed;
uniform vec4 tint;

// The depth pass and the colour pass must agree exactly.
invariant gl_Position;
out vec3 place;
out vec3 facing;
out vec4 along;
out vec2 texture_place;
// Multisampling must not reach past a triangle's edge, where another chart lies.
centroid out vec2 lightmap_place;
out vec4 paint;
// From zero where the fog starts to one where it hides all, and beyond.
out float fog_depth;
// As GX's two colour channels, with the highlight in the second's alpha.
out vec3 shade;
out vec4 apart;
// In both layers of the caustics.
out vec4 ripple_places;
out float ripple_depth;

void light_as_a_console() {
    Probe at = probe;
    if (COPIES) {
        at = Probe(copy_ambient_and_sun.rgb, copy_bounce_color, copy_to_bounce, copy_ambient_and_sun.a);
    }
    vec3 sum = LIGHTMAPPED ? vec3(0.0) : surroundings(at, facing);
    for (int i = 0; i < LAMP_COUNT; i++) {
        vec3 to_light;
        float share = arrival(lights[lamps[i]], place, to_light);
        sum += lights[lamps[i]].color * share * max(0.0, dot(facing, to_light));
    }
    apart = vec4(LIGHTMAPPED ? vec3(0.0) : sunlight(at, facing), 0.0);
    shade = min(sum + (SUN_SHADOW ? vec3(0.0) : apart.rgb), 1.0);
    if (GLOSSY && dot(facing, to_sun) >= 0.0) {
        vec2 powers = vec2(1.0, max(0.0, dot(facing, halfway)));
        apart.a = max(0.0, dot(HIGHLIGHT.xy, powers)) / dot(HIGHLIGHT.zw, powers);
    }
}

void main() {
    mat4x3 model_to_eye = COPIES ? transpose(copy_rows) : matrices[SKINNED ? int(normal.w) : 0];
    place = model_to_eye * vec4(FRAMES ? mix(position, next_position, next_share) : position, 1.0);
    gl_Position = projection * vec4(place, 1.0);
    vec3 own_normal = FRAMES ? mix(normal.xyz, next_normal, next_share) : normal.xyz;
    facing = LIT ? normalize(mat3(model_to_eye) * own_normal) : vec3(0.0, 0.0, 1.0);
    along = BUMPY ? vec4(normalize(mat3(model_to_eye) * tangent.xyz), tangent.w) : vec4(0.0);
    texture_place = uv + flowed;
    lightmap_place = lightmap_uv / WHOLE_LIGHTMAP;
    paint = (BARE ? vec4(1.0, 1.0, 1.0, color.a) : color) * (COPIES ? copy_tint : tint);
    fog_depth = (-place.z - fog_start) * fog_slope;
    vec4 point = vec4(place, 1.0);
    ripple_places = point * mat4(caustics_rows[0], caustics_rows[1], caustics_rows[2], caustics_rows[3]);
    ripple_depth = dot(caustics_rows[4], point);
    shade = vec3(0.5);
    apart = vec4(0.0);
    if (CONSOLE && LIT) {
        light_as_a_console();
    }
    if (CAUSTICS && COARSE) {
        float first = textureLod(ripples, ripple_places.xy, COARSE_RIPPLES).g;
        float second = textureLod(ripples, ripple_places.zw, COARSE_RIPPLES).g;
        shade += crossed_ripples(first, second, ripple_depth);
    }
}
