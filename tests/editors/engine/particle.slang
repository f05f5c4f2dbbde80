struct Particle {
    float mass;
    float weights[2];
    float age;
};
