// Shared with the host program.
#ifdef __cplusplus
#include <glm/glm.hpp>
#endif

struct Light {
    vec3 colour;
    float power[SAMPLES];
    float reach;
};
