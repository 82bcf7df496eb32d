// The console look: what the TEV stages of the `gx` crate compute.

out vec4 pixel;

void main() {
    vec4 color = surface_color();
    vec3 level = LIT ? shade : vec3(0.5);
    float shadow = shadow_at(facing);
    if (LIGHTMAPPED) {
        level += shaded(texture(lightmap, lightmap_place).rgb, shadow);
    } else if (SUN_SHADOW) {
        level += apart.rgb * (1.0 - shadow);
    }
    if (BUMPY) {
        vec2 towards = vec2(dot(to_sun, along.xyz), -dot(to_sun, bitangent(facing)));
        float here = texture(bumps, texture_place).g;
        float ahead = texture(bumps, texture_place + towards * RELIEF_STEP).g;
        level += min(sun_color * probe.sun_share * RELIEF_GAIN, 1.0) * (here - ahead);
    }
    if (CAUSTICS && !COARSE) {
        level += caustics();
    }
    color.rgb *= 2.0 * clamp(level, 0.0, 1.0);
    if (GLOSSY) {
        vec3 brightest = min(2.0 * sun_color * probe.sun_share * gloss, 1.0);
        color.rgb += brightest * apart.a * texture(gloss_map, texture_place).g * (1.0 - shadow);
    }
    pixel = vec4(in_fog(min(color.rgb, 1.0)), color.a);
}
