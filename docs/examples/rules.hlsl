// One struct that most rules lay out differently. Try: shadelens inspect --compare docs/examples/rules.hlsl
struct Probe {
  float radius;
  float3 centre;
  float weights[2];
  float2x2 twist;
  bool active;
};
