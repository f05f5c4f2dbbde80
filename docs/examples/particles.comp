#version 460
layout(local_size_x = 64) in;

struct Particle {
    vec3 position;
    vec3 velocity;
    float age;
};

layout(std140, set = 0, binding = 0) uniform Step {
    float seconds;
    vec3 gravity;
    float drag[2];
} frame;

// Fine on Vulkan, but Slang cannot lower a count followed by an unsized array.
layout(std430, set = 0, binding = 1) buffer Pool {
    uint alive;
    Particle particles[];
} pool;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= pool.alive) return;
    pool.particles[i].velocity += frame.gravity * frame.seconds * frame.drag[0];
    pool.particles[i].position += pool.particles[i].velocity * frame.seconds;
    pool.particles[i].age += frame.seconds;
}
