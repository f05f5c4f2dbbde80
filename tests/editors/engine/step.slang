import particle;

RWStructuredBuffer<Particle> particles;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() { particles[0].age += 1; }
