#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 8, local_size_y_id = 1) in;
layout(constant_id = 0) const uint count = 2u;
precision highp float;
struct Light { vec3 colour; float power[2]; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; Light light; };
layout(std140, binding = 0) uniform Frame { layout(row_major) mat4x3 view; Node first; };
layout(binding = 1) buffer Results { vec4 values[]; } results[2];
layout(binding = 2) uniform sampler2D image;
shared float sums[gl_WorkGroupSize.x];
float pick(float x);
float pick(ivec2 x) { return float(x.x >> 1); }
void main() {
  const float weights[2] = float[2](1.0, -2.0);
  for (int i = 0; i < results[0].values.length(); ++i) {
    if (i == 0) continue; else if (count > 3u) break;
    switch (i) { case 1: sums[i] = pick(weights[i]) + pick(ivec2(i)); break; default: break; }
  }
  vec3 moved = view * textureLod(image, vec2(0.5), 0.0);
  do { results[1].values[0].xyz = count > 1u ? moved : first.next.light.colour; } while (false);
}
float pick(float x) { return x; }
