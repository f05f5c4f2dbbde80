struct Fog {
    float density;
    vec3 tint;
};

vec3 fogged(vec3 colour, float amount) { return colour * amount; }
