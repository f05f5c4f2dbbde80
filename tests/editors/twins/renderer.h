// Under std140, the shader has its origin at 16.
struct Lamp {
    float reach;
    float origin[3];
};

constexpr const char* lamp_shader = "lamp.frag.spv";
