// What every pass knows of the view. `view_block.rs` fills it.

struct Light {
    vec3 color;
    float is_baked;
    // These are a `draw::Beam`.
    vec3 place;
    float falloff;
    vec3 back;
    // Its place among the shadows, or below zero.
    float shadow;
    vec3 fade;
    float reach;
};

struct Shadow {
    mat4 eye_to_light;
    // Half the sun's square, or the slope of a lamp's pyramid.
    float half_side;
    float near;
    float far;
    float faces;
    // Where its maps start: that of things, and that of scenery, which is below zero if absent.
    float layer;
    float baked_layer;
};

layout(std140) uniform View {
    vec3 fog_color;
    float fog_start;
    vec3 sun_color;
    float fog_slope;
    vec3 to_sun;
    // How many texels a shadow's edge is spread over, to each side.
    float softness;
    vec3 sun_shade;
    vec3 halfway;
    vec3 caustics_color;
    vec4 caustics_rows[5];
    Shadow shadows[MAX_SHADOWS];
    Light lights[MAX_LIGHTS];
};

uniform sampler2D ripples;

// The light where the two layers of ripples cross.
vec3 crossed_ripples(float first, float second, float depth) {
    return caustics_color * (first * second * clamp(depth, 0.0, 1.0));
}

// The share of a light's colour that arrives at a place, and the way towards it.
float arrival(Light light, vec3 place, out vec3 to_light) {
    vec3 way = light.place - place;
    to_light = normalize(way);
    float cosine = max(0.0, dot(to_light, light.back));
    float fade = max(0.0, dot(light.fade, vec3(1.0, cosine, cosine * cosine)));
    return fade / (1.0 + light.falloff * dot(way, way));
}

float highlight(vec3 place, vec3 normal, vec3 to_light) {
    float cosine = max(0.0, dot(normal, normalize(to_light - normalize(place))));
    return 2.0 * pow(cosine, SHININESS) * clamp(8.0 * dot(normal, to_light), 0.0, 1.0);
}
